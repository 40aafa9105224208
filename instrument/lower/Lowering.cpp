#include "instrument/lower/Lowering.h"

#include "instrument/ir/Marks.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace profcc {

std::int64_t offsetOf(const Instruction *OfUpdate) {
  return std::int64_t{asUpdate(*OfUpdate)->Counter} * 8;
}

Constant *addressIn(GlobalVariable *Counters, std::int64_t Offset) {
  LLVMContext &Context = Counters->getContext();
  return ConstantExpr::getGetElementPtr(
      Type::getInt8Ty(Context), Counters,
      ConstantInt::get(Type::getInt64Ty(Context), Offset));
}

void gatherAllocas(Function &F) {
  BasicBlock &Entry = F.getEntryBlock();
  Instruction *Start = &*Entry.getFirstNonPHIOrDbgOrAlloca();
  for (Instruction &I :
       make_early_inc_range(make_range(Start->getIterator(), Entry.end())))
    if (auto *Variable = dyn_cast<AllocaInst>(&I);
        Variable && Variable->isStaticAlloca())
      Variable->moveBefore(Entry, Start->getIterator());
}

} // namespace profcc
