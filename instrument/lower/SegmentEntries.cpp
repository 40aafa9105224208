#include "instrument/lower/SegmentEntries.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace profcc {
namespace {

/// The function that makes a direct call, if a check on entry to it holds for
/// that call. A coroutine that is not yet split is also entered in its middle.
Function *checkableCaller(const Use &U) {
  auto *Call = dyn_cast<CallBase>(U.getUser());
  if (!Call || !Call->isCallee(&U))
    return nullptr;
  Function *Caller = Call->getFunction();
  return Caller->isPresplitCoroutine() ? nullptr : Caller;
}

} // namespace

std::vector<Function *> findSegmentEntries(ArrayRef<Function *> Counting) {
  std::vector<Function *> Entries;
  SetVector<Function *> Needing(Counting.begin(), Counting.end());
  for (std::size_t I = 0; I < Needing.size(); ++I) {
    Function *F = Needing[I];
    if (F->hasLocalLinkage() && all_of(F->uses(), checkableCaller))
      for (const Use &U : F->uses())
        Needing.insert(checkableCaller(U));
    else
      Entries.push_back(F);
  }
  return Entries;
}

} // namespace profcc
