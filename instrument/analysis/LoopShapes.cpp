#include "instrument/analysis/LoopShapes.h"

#include "compat/Expander.h"

#include "llvm/Analysis/IVDescriptors.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace profcc {
namespace {

bool isCode(const Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  return !Call || !(Call->getIntrinsicID() == Intrinsic::annotation ||
                    Call->isAssumeLikeIntrinsic());
}

SmallVector<Instruction *, 32> codeOf(const Loop &L) {
  SmallVector<Instruction *, 32> Code;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      if (isCode(I))
        Code.push_back(&I);
  return Code;
}

bool isKnownBefore(const SCEV *Value, const Loop &L,
                   ScalarEvolution &Evolution) {
  return !isa<SCEVCouldNotCompute>(Value) &&
         Evolution.isLoopInvariant(Value, &L) &&
         compat::makeExpander(Evolution).isSafeToExpandAt(
             Value, L.getLoopPreheader()->getTerminator());
}

/// Whether iterations that run side by side can each work out this phi.
bool hasVectorForm(PHINode &Phi, Loop &L, ScalarEvolution &Evolution,
                   DominatorTree &Dominators) {
  RecurrenceDescriptor Reduction;
  if (RecurrenceDescriptor::isReductionPHI(&Phi, &L, Reduction, nullptr,
                                           nullptr, &Dominators, &Evolution))
    return !Reduction.hasExactFPMath();
  PredicatedScalarEvolution Assuming(Evolution, L);
  InductionDescriptor Induction;
  return InductionDescriptor::isInductionPHI(&Phi, &L, Assuming, Induction,
                                             /*Assume=*/true) ||
         RecurrenceDescriptor::isFixedOrderRecurrence(&Phi, &L, &Dominators);
}

/// Whether I stores to an address that the loop loads, as `bins[data[i]]++`
/// does. Any two iterations may then depend on each other.
bool scatters(Instruction &I, const Loop &L, ScalarEvolution &Evolution) {
  auto *Store = dyn_cast<StoreInst>(&I);
  return Store &&
         SCEVExprContains(Evolution.getSCEV(Store->getPointerOperand()),
                          [&](const SCEV *Part) {
                            auto *Opaque = dyn_cast<SCEVUnknown>(Part);
                            return Opaque &&
                                   !Evolution.isLoopInvariant(Part, &L) &&
                                   isa<LoadInst>(Opaque->getValue());
                          });
}

} // namespace

bool isIdle(const Loop &L, ScalarEvolution &Evolution) {
  auto IsDispensable = [&](Instruction *I) {
    bool IsResult = any_of(I->users(), [&](const User *Use) {
      return !L.contains(cast<Instruction>(Use));
    });
    return !I->mayHaveSideEffects() &&
           (!IsResult ||
            (Evolution.isSCEVable(I->getType()) &&
             isKnownBefore(Evolution.getSCEVAtScope(I, L.getParentLoop()), L,
                           Evolution)));
  };
  return L.getExitingBlock() == L.getLoopLatch() && L.getExitBlock() &&
         all_of(codeOf(L), IsDispensable) &&
         isKnownBefore(Evolution.getBackedgeTakenCount(&L), L, Evolution);
}

bool mayVectorise(Loop &L, ScalarEvolution &Evolution,
                  DominatorTree &Dominators) {
  if (TransformationMode Asked = hasVectorizeTransformation(&L);
      Asked != TM_Unspecified)
    return Asked & TM_Enable;
  auto Prevents = [&](Instruction *I) {
    return I->getType()->isVectorTy() ||
           (isa<CallBase>(I) && I->mayReadOrWriteMemory()) ||
           scatters(*I, L, Evolution);
  };
  return none_of(codeOf(L), Prevents) &&
         all_of(L.getHeader()->phis(), [&](PHINode &Phi) {
           return hasVectorForm(Phi, L, Evolution, Dominators);
         });
}

bool streamsVectors(const Loop &L) {
  return any_of(codeOf(L), [&](Instruction *I) {
    const Value *Address = getLoadStorePointerOperand(I);
    return Address && !L.isLoopInvariant(Address) &&
           getLoadStoreType(I)->isVectorTy() &&
           getLoadStoreType(I)->getPrimitiveSizeInBits().getKnownMinValue() >=
               128;
  });
}

unsigned sizeOf(const Loop &L) {
  return count_if(codeOf(L), [](const Instruction *I) {
    return !isa<PHINode, CastInst, GetElementPtrInst>(I);
  });
}

unsigned widestAccess(const Loop &L) {
  const DataLayout &Layout = L.getHeader()->getModule()->getDataLayout();
  std::uint64_t Widest = 0;
  for (Instruction *I : codeOf(L))
    if (isa<LoadInst, StoreInst>(I))
      Widest = std::max(
          Widest,
          Layout.getTypeSizeInBits(getLoadStoreType(I)).getFixedValue());
  return Widest;
}

} // namespace profcc
