#include "instrument/lower/LowerIndexed.h"

#include "instrument/ir/Marks.h"
#include "instrument/target/Machine.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace profcc {

void lowerIndexedUpdates(Module &M, CounterFinder Find) {
  std::vector<Instruction *> Updates;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (asIndexedUpdate(I))
        Updates.push_back(&I);
  for (Instruction *I : Updates) {
    auto [First, Number] = *asIndexedUpdate(*I);
    Value *Start = Find.Quickest(First, I);
    IRBuilder<> Builder(I);
    Value *Index = Builder.CreateSub(
        Builder.CreateZExt(Number, Builder.getInt64Ty()), Builder.getInt64(1));
    Emitter::increment(Builder.CreateGEP(Builder.getInt64Ty(), Start, Index),
                       I);
    I->eraseFromParent();
  }
}

} // namespace profcc
