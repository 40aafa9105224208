#include "instrument/cost/PlainCopy.h"

#include "instrument/cost/KnownBlocks.h"
#include "instrument/cost/LoopCopies.h"
#include "instrument/cost/MachineCode.h"
#include "instrument/cost/OutgoingCalls.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace profcc {
namespace {

/// What the marks kept the optimiser from doing: the last steps of its
/// simplification of each function.
constexpr StringLiteral CleanUp =
    "function(adce,simplifycfg,loop(loop-deletion),"
    "simplifycfg<switch-range-to-icmp;hoist-common-insts;sink-common-insts>,"
    "instcombine<no-verify-fixpoint>)";

/// The user hears of problems once, from the real compilation.
struct Silence : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &) override { return true; }
};

OptimizationLevel levelOf(const OptimisationOptions &Wanted) {
  if (Wanted.SizeLevel != 0)
    return Wanted.SizeLevel == 1 ? OptimizationLevel::Os
                                 : OptimizationLevel::Oz;
  return Wanted.SpeedLevel == 1   ? OptimizationLevel::O1
         : Wanted.SpeedLevel == 2 ? OptimizationLevel::O2
                                  : OptimizationLevel::O3;
}

/// The processor and its features are attributes of each function.
std::unique_ptr<TargetMachine> machineFor(const Module &M, unsigned Level) {
  std::string Problem;
  const Target *Found =
      TargetRegistry::lookupTarget(M.getTargetTriple(), Problem);
  assert(Found && "the mark stage has checked the target");
  return std::unique_ptr<TargetMachine>(Found->createTargetMachine(
      M.getTargetTriple(), "", "", TargetOptions(),
      M.getPICLevel() == PICLevel::NotPIC ? Reloc::Static : Reloc::PIC_,
      M.getCodeModel(), static_cast<CodeGenOptLevel>(Level)));
}

/// The copy shares its subprograms with M, so that its locations lead to the
/// same functions, and no types need copying.
std::unique_ptr<Module> copyOf(const Module &M, const CostRecord &Record,
                               ValueToValueMapTy &Copies) {
  auto Share = [&](const Metadata *Node) {
    if (Node)
      Copies.MD()[Node].reset(const_cast<Metadata *>(Node));
  };
  for_each(Record.subprograms(), Share);
  for (const Function &F : M)
    Share(F.getSubprogram());
  if (const NamedMDNode *Units = M.getNamedMetadata("llvm.dbg.cu"))
    for_each(Units->operands(), Share);
  return CloneModule(M, Copies);
}

/// An annotation returns its first operand. The runtime returns how many of
/// main's arguments are meant for it, and in the plain build none is.
void removeOurCalls(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isOurCall(&I))
      continue;
    if (!I.use_empty())
      I.replaceAllUsesWith(isa<IntrinsicInst>(I)
                               ? I.getOperand(0)
                               : Constant::getNullValue(I.getType()));
    I.eraseFromParent();
  }
}

/// Runs the passes that follow the place stage.
void optimise(Module &Copy, TargetMachine &Machine,
              const OptimisationOptions &Wanted, LoopCopies &Loops) {
  PipelineTuningOptions Tuning;
  Tuning.LoopUnrolling = Tuning.LoopInterleaving = Wanted.UnrollsLoops;
  Tuning.LoopVectorization = Wanted.VectorisesLoops;
  Tuning.SLPVectorization = Wanted.VectorisesBlocks;
  Tuning.CallGraphProfile = false;
  PassBuilder Builder(&Machine, Tuning);
  LoopAnalysisManager OfLoops;
  FunctionAnalysisManager OfFunctions;
  CGSCCAnalysisManager OfCycles;
  ModuleAnalysisManager OfModule;
  Builder.registerModuleAnalyses(OfModule);
  Builder.registerCGSCCAnalyses(OfCycles);
  Builder.registerFunctionAnalyses(OfFunctions);
  Builder.registerLoopAnalyses(OfLoops);
  Builder.crossRegisterProxies(OfLoops, OfFunctions, OfCycles, OfModule);

  ModulePassManager Passes;
  cantFail(Builder.parsePassPipeline(Passes, CleanUp));
  Passes.run(Copy, OfModule);
  for (Function &F : Copy)
    if (F.size() > 1)
      Loops.addProbes(F, OfFunctions.getResult<LoopAnalysis>(F));
  OfModule.invalidate(Copy, PreservedAnalyses::none());
  Builder
      .buildModuleOptimizationPipeline(levelOf(Wanted),
                                       ThinOrFullLTOPhase::None)
      .run(Copy, OfModule);
  for (Function &F : Copy)
    if (!F.isDeclaration())
      Loops.readProbes(F, OfFunctions.getResult<LoopAnalysis>(F));
}

} // namespace

DenseMap<const Function *, BlockCounts>
countInPlainCopy(Module &M, function_ref<bool(const Function &)> IsWanted,
                 FunctionAnalysisManager &Analyses, Instrumentation &Work,
                 CostRecord &Record) {
  LLVMContext &Context = M.getContext();
  std::unique_ptr<DiagnosticHandler> Handler = Context.getDiagnosticHandler();
  Context.setDiagnosticHandler(std::make_unique<Silence>());

  DenseMap<const Function *, BlockCounts> Counts;
  KnownBlocks Known;
  std::unique_ptr<Module> Copy;
  {
    ValueToValueMapTy Copies;
    Copy = copyOf(M, Record, Copies);
    for (Function &F : M) {
      if (!IsWanted(F))
        continue;
      for (BasicBlock &Block : F) {
        ExpressionId Count = Counts[&F][&Block] = Work.Expressions.open();
        Known[cast<BasicBlock>(Copies[&Block])] = {WeightedSum(Count), &Block};
      }
    }
  }
  for_each(*Copy, removeOurCalls);

  const OptimisationOptions &Wanted = Work.Wanted.Optimisation;
  std::unique_ptr<TargetMachine> Machine = machineFor(M, Wanted.SpeedLevel);
  if (Wanted.SpeedLevel != 0) {
    LoopCopies Loops(Known, Analyses, Work.Expressions);
    optimise(*Copy, *Machine, Wanted, Loops);
  }
  countMachineCode(*Copy, *Machine, Known, Record);
  Copy.reset();
  Context.setDiagnosticHandler(std::move(Handler));
  return Counts;
}

} // namespace profcc
