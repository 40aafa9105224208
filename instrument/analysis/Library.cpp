#include "instrument/analysis/Library.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instruction.h"

using namespace llvm;

namespace profcc {

const TargetLibraryInfo *libraryOfCaller(Function &Callee,
                                         LibraryInfoGetter LibraryFor) {
  auto *Use =
      Callee.use_empty() ? nullptr : dyn_cast<Instruction>(Callee.user_back());
  return Use ? &LibraryFor(*Use->getFunction()) : nullptr;
}

bool isLibraryFunction(const Function &F, const TargetLibraryInfo &Library) {
  if (!F.isDeclaration())
    return false;
  for (StringRef Reserved : {"llvm.", "__", "_ZSt", "_ZNSt", "_ZNKSt"})
    if (F.getName().starts_with(Reserved))
      return true;
  LibFunc Known;
  return Library.getLibFunc(F, Known) && Library.has(Known);
}

bool isAllocator(const Function &F) {
  return F.isDeclaration() &&
         (F.getName().starts_with("_Znw") || F.getName().starts_with("_Zna") ||
          (F.returnDoesNotAlias() && F.hasFnAttribute("alloc-family")));
}

} // namespace profcc
