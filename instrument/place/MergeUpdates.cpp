#include "instrument/place/MergeUpdates.h"

#include "instrument/analysis/Stops.h"
#include "instrument/ir/Marks.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace profcc {

void mergeUpdates(Function &F) {
  for (BasicBlock &Block : F) {
    SmallDenseMap<std::uint32_t, Instruction *> Earlier;
    for (Instruction &I : make_early_inc_range(Block)) {
      std::optional<Update> Here = asUpdate(I);
      if (!Here && mayBeStop(I))
        Earlier.clear();
      if (!Here || !isa<ConstantInt>(Here->Amount))
        continue;
      auto [Found, IsFirst] = Earlier.try_emplace(Here->Counter, &I);
      if (IsFirst)
        continue;
      auto *Before = cast<Constant>(asUpdate(*Found->second)->Amount);
      setAmount(*Found->second,
                ConstantExpr::getAdd(Before, cast<Constant>(Here->Amount)));
      I.eraseFromParent();
    }
  }
}

} // namespace profcc
