#include "instrument/cost/CountingCode.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace profcc {
namespace {

/// Where control gets to if Block does nothing but count.
const BasicBlock *pastUpdates(const BasicBlock *Block) {
  const BasicBlock *Next = Block->getSingleSuccessor();
  return Next && all_of(drop_end(*Block),
                        [](const Instruction &I) { return isOurCall(&I); })
             ? Next
             : Block;
}

/// Whether I is a branch whose arms differ only in what they count.
bool onlyChoosesCounter(const Instruction &I) {
  auto *Branch = dyn_cast<BranchInst>(&I);
  if (!Branch || !Branch->isConditional())
    return false;
  const BasicBlock *Join = pastUpdates(Branch->getSuccessor(0));
  return Join == pastUpdates(Branch->getSuccessor(1)) && Join->phis().empty();
}

} // namespace

bool isOurCall(const Value *V) {
  auto *Call = dyn_cast<CallInst>(V);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && (Callee->isIntrinsic()
                        ? Callee->getIntrinsicID() == Intrinsic::annotation
                        : Callee->getName().starts_with("__profcc_"));
}

const DILocation *countingLocation(const Instruction &I) {
  return countingLocation(I.getDebugLoc(), *I.getFunction());
}

const DILocation *countingLocation(const DILocation *Where,
                                   const Function &In) {
  if (Where)
    return DILocation::get(In.getContext(), Where->getLine(),
                           Where->getColumn(), Where->getScope(),
                           Where->getInlinedAt(), /*ImplicitCode=*/true);
  DISubprogram *Scope = In.getSubprogram();
  return Scope ? DILocation::get(In.getContext(), 0, 0, Scope, nullptr,
                                 /*ImplicitCode=*/true)
               : nullptr;
}

bool isCountingCode(const DILocation *Where) {
  return Where && Where->isImplicitCode();
}

void findProgramCode(const Function &F, InstructionSet &Program) {
  SmallVector<const Instruction *, 64> Pending;
  auto Keep = [&](const Value *V) {
    auto *I = dyn_cast<Instruction>(V);
    if (I && !isOurCall(I) && Program.insert(I).second)
      Pending.push_back(I);
  };
  for (const Instruction &I : instructions(F))
    if (F.hasOptNone() ||
        ((I.isTerminator() || I.isEHPad() || I.mayHaveSideEffects()) &&
         !isCountingCode(I.getDebugLoc()) && !onlyChoosesCounter(I)))
      Keep(&I);
  while (!F.hasOptNone() && !Pending.empty())
    for_each(Pending.pop_back_val()->operand_values(), Keep);
}

void flagCountingCode(Function &F, const InstructionSet &Program) {
  SmallPtrSet<const DILocation *, 32> Taken;
  for (BasicBlock &Block : reverse(F))
    for (Instruction &I : reverse(Block)) {
      if (Program.contains(&I) || isa<AllocaInst, DbgInfoIntrinsic>(I))
        continue;
      const DILocation *Where = I.getDebugLoc();
      bool Stays = isCountingCode(Where) &&
                   (!Where->isDistinct() || !isa<StoreInst, CallInst>(I) ||
                    Taken.insert(Where).second);
      if (!Stays)
        I.setDebugLoc(countingLocation(I));
    }
}

} // namespace profcc
