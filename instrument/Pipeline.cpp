#include "instrument/Pipeline.h"

#include "instrument/Stages.h"
#include "instrument/Target.h"

#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace profcc {
namespace {

using Stage = void (*)(Module &, FunctionAnalysisManager &, Instrumentation &);

struct StagePass : PassInfoMixin<StagePass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) const {
    Run(M,
        Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager(),
        *Work);
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }

  Stage Run;
  std::shared_ptr<Instrumentation> Work;
};

struct TidyPass : PassInfoMixin<TidyPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) const {
    if (Work->Functions.empty() || !tidyMarks(F, *Work))
      return PreservedAnalyses::all();
    return PreservedAnalyses::allInSet<CFGAnalyses>();
  }

  std::shared_ptr<Instrumentation> Work;
};

void first(Module &M, FunctionAnalysisManager &Analyses,
           Instrumentation &Work) {
  if (Error Problem = checkTarget(Triple(M.getTargetTriple()).str()))
    return M.getContext().emitError(M.getSourceFileName() + ": " +
                                    toString(std::move(Problem)));
  if (Work.Wanted.SaveBitcode)
    Work.Wanted.SaveBitcode(M);
  Work.Source = std::make_unique<Describer>(M);
  applyProfiles(M, Work);
  if (Work.Wanted.Count)
    markModule(M, Analyses, Work);
}

template <Stage Run>
void ifMarked(Module &M, FunctionAnalysisManager &Analyses,
              Instrumentation &Work) {
  if (!Work.Functions.empty())
    Run(M, Analyses, Work);
}

auto adding(Stage Run, const std::shared_ptr<Instrumentation> &Work) {
  return [=](ModulePassManager &Passes, auto...) {
    Passes.addPass(StagePass{{}, Run, Work});
  };
}

} // namespace

void registerPasses(PassBuilder &Builder, const Options &Wanted) {
  auto Work = std::make_shared<Instrumentation>(Wanted);
  Builder.registerPipelineStartEPCallback(adding(first, Work));
  if (Wanted.Where == Placement::Optimal)
    Builder.registerPeepholeEPCallback([=](FunctionPassManager &Passes, auto) {
      Passes.addPass(TidyPass{{}, Work});
    });
  Builder.registerOptimizerEarlyEPCallback(
      adding(ifMarked<placeCounters>, Work));
  Builder.registerOptimizerLastEPCallback(adding(ifMarked<lowerModule>, Work));
}

void registerPassName(PassBuilder &Builder, StringRef Name) {
  Builder.registerPipelineParsingCallback(
      [=](StringRef Given, ModulePassManager &Passes, auto) {
        if (Given != Name)
          return false;
        auto Work = std::make_shared<Instrumentation>(Options());
        for (Stage Run : {Stage{first}, Stage{ifMarked<placeCounters>},
                          Stage{ifMarked<lowerModule>}})
          adding(Run, Work)(Passes);
        return true;
      });
}

} // namespace profcc
