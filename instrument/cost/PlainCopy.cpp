#include "instrument/cost/PlainCopy.h"

#include "instrument/cost/KnownBlocks.h"
#include "instrument/cost/LoopCopies.h"
#include "instrument/cost/MachineCode.h"
#include "instrument/cost/OutgoingCalls.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/LLVMRemarkStreamer.h"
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
    "coro-cleanup,function(adce,simplifycfg,loop(loop-deletion),"
    "simplifycfg<switch-range-to-icmp;hoist-common-insts;sink-common-insts>,"
    "instcombine<no-verify-fixpoint>)";

/// Discards all diagnostics while it lives. The user gets warnings and remarks
/// once, from the real compilation.
class Silence {
public:
  explicit Silence(LLVMContext &Context)
      : Context(Context), Handler(Context.getDiagnosticHandler()),
        RecordsRemarks(Context.getLLVMRemarkStreamer()) {
    Context.setDiagnosticHandler(std::make_unique<Deaf>());
    Context.setLLVMRemarkStreamer(nullptr);
  }
  ~Silence() {
    Context.setDiagnosticHandler(std::move(Handler));
    if (RecordsRemarks)
      Context.setLLVMRemarkStreamer(std::make_unique<LLVMRemarkStreamer>(
          *Context.getMainRemarkStreamer()));
  }

private:
  struct Deaf : DiagnosticHandler {
    bool handleDiagnostics(const DiagnosticInfo &) override { return true; }
  };

  LLVMContext &Context;
  std::unique_ptr<DiagnosticHandler> Handler;
  bool RecordsRemarks;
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

/// Whether I must be lowered by a pass that is not run on the copy, such as one
/// of link time. The back end could not compile it.
bool isLoweredElsewhere(const Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  StringRef Name = Call ? Call->getCalledFunction()->getName() : "";
  return Name.starts_with("llvm.instrprof.") ||
         Name.starts_with("llvm.type.") || Name == "llvm.public.type.test";
}

/// What stands in for the result of a call that is removed.
Value *resultWithout(Instruction &Call) {
  IRBuilder<> Builder(&Call);
  Type *Result = Call.getType();
  // An annotation returns its first operand. The runtime returns how many of
  // main's arguments are meant for it, and in the plain build none is.
  if (isOurCall(&Call))
    return isa<IntrinsicInst>(Call) ? Call.getOperand(0)
                                    : Constant::getNullValue(Result);
  // A type test is taken to succeed. Some also return a virtual function.
  if (!Result->isStructTy())
    return Builder.getTrue();
  Value *Loaded = Builder.CreateLoad(Builder.getPtrTy(), Call.getOperand(0));
  return Builder.CreateInsertValue(
      Builder.CreateInsertValue(PoisonValue::get(Result), Loaded, 0),
      Builder.getTrue(), 1);
}

/// Removes from a function of the copy all that the plain build would lack.
void makePlain(Function &F) {
  // The blocks of these would be cloned, and so lose their counts.
  if (F.isPresplitCoroutine()) {
    F.deleteBody();
    F.setSplittedCoroutine();
  }
  if (F.getSubprogram())
    F.removeFnAttr(Attribute::AlwaysInline);

  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isOurCall(&I) && !isLoweredElsewhere(I))
      continue;
    if (!I.use_empty())
      I.replaceAllUsesWith(resultWithout(I));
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

  if (Wanted.SpeedLevel == 0) {
    Builder.buildO0DefaultPipeline(OptimizationLevel::O0).run(Copy, OfModule);
    return;
  }
  ModulePassManager Passes;
  cantFail(Builder.parsePassPipeline(Passes, CleanUp));
  Passes.run(Copy, OfModule);
  for (Function &F : Copy)
    if (F.size() > 1) {
      addPreheaders(F, OfFunctions);
      Loops.addProbes(F, OfFunctions.getResult<LoopAnalysis>(F));
    }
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
  Silence Quiet(M.getContext());
  DenseMap<const Function *, BlockCounts> Counts;
  KnownBlocks Known;
  const OptimisationOptions &Wanted = Work.Wanted.Optimisation;
  auto HasLoopPasses = [&](const Function &F) {
    return Wanted.SpeedLevel != 0 && F.size() > 1 && IsWanted(F);
  };
  for (Function &F : make_filter_range(M, HasLoopPasses))
    addPreheaders(F, Analyses);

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
      if (!HasLoopPasses(F))
        continue;
      for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder())
        if (BasicBlock *Before = L->getLoopPreheader())
          Known[cast<BasicBlock>(Copies[L->getHeader()])].Entries =
              WeightedSum(Counts[&F][Before]);
    }
  }
  for_each(*Copy, makePlain);

  std::unique_ptr<TargetMachine> Machine = machineFor(M, Wanted.SpeedLevel);
  LoopCopies Loops(Known, Analyses, Work.Expressions);
  optimise(*Copy, *Machine, Wanted, Loops);
  countMachineCode(*Copy, *Machine, Known, Record);
  return Counts;
}

} // namespace profcc
