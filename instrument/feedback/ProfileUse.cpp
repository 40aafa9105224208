#include "instrument/feedback/ProfileUse.h"

#include "instrument/values/CallSizes.h"

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Instrumentation/PGOInstrumentation.h"

using namespace llvm;

namespace profcc {
namespace {

struct AnnotateSizesPass : PassInfoMixin<AnnotateSizesPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    if (!Work->SizesToUse.empty())
      annotateSizes(M, std::exchange(Work->SizesToUse, {}));
    return PreservedAnalyses::all();
  }

  std::shared_ptr<Instrumentation> Work;
};

} // namespace

void registerProfileUse(PassBuilder &Builder,
                        const std::shared_ptr<Instrumentation> &Work) {
  // Before the inliner, which may then inline the calls that became direct.
  Builder.registerPipelineEarlySimplificationEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
        if (Level != OptimizationLevel::O0)
          Passes.addPass(PGOIndirectCallPromotion());
      });
  Builder.registerOptimizerEarlyEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel Level, auto...) {
        if (!Level.isOptimizingForSpeed())
          return;
        Passes.addPass(AnnotateSizesPass{{}, Work});
        Passes.addPass(createModuleToFunctionPassAdaptor(PGOMemOPSizeOpt()));
      });
}

} // namespace profcc
