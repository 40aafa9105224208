#include "instrument/ir/LibraryAttributes.h"

#include "instrument/analysis/Library.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BuildLibCalls.h"

using namespace llvm;

namespace profcc {

void addLibraryAttributes(Module &M, FunctionAnalysisManager &Analyses) {
  auto LibraryFor = [&](Function &F) -> const TargetLibraryInfo & {
    return Analyses.getResult<TargetLibraryAnalysis>(F);
  };
  for (Function &F : M)
    if (F.isDeclaration() && !F.isIntrinsic())
      if (const TargetLibraryInfo *Library = libraryOfCaller(F, LibraryFor))
        inferNonMandatoryLibFuncAttrs(F, *Library);
}

} // namespace profcc
