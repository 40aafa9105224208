// The last stage: turns each update into machine instructions.

#include "instrument/BankAddresses.h"
#include "instrument/CallSizes.h"
#include "instrument/Embed.h"
#include "instrument/IndirectCalls.h"
#include "instrument/Machine.h"
#include "instrument/Marks.h"
#include "instrument/RuntimeCalls.h"
#include "instrument/Stages.h"
#include "instrument/analysis/Stops.h"
#include "instrument/analysis/ThreadChanges.h"

#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace profcc {
namespace {

Constant *addressIn(GlobalVariable *Counters, std::int64_t Offset) {
  LLVMContext &Context = Counters->getContext();
  return ConstantExpr::getGetElementPtr(
      Type::getInt8Ty(Context), Counters,
      ConstantInt::get(Type::getInt64Ty(Context), Offset));
}

std::vector<Instruction *> findUpdates(Function &F) {
  std::vector<Instruction *> Updates;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    std::optional<Update> Here = asUpdate(I);
    auto *Fixed = Here ? dyn_cast<ConstantInt>(Here->Amount) : nullptr;
    if (Fixed && Fixed->isZero())
      I.eraseFromParent();
    else if (Here)
      Updates.push_back(&I);
  }
  return Updates;
}

/// Most counters are in code that handles errors, where size matters more than
/// speed. A block that has a call anyway gives no leaf function a frame.
bool prefersShortCode(const BasicBlock &Block,
                      const BlockFrequencyInfo &Frequencies) {
  constexpr unsigned Rare = 500;
  return Frequencies.getBlockFreq(&Block).getFrequency() <
             Frequencies.getEntryFreq().getFrequency() / Rare &&
         (Block.isEHPad() || any_of(
                                 Block,
                                 [](const Instruction &I) {
                                   return isa<CallBase>(I) && mayBeStop(I);
                                 }));
}

Destination destinationOf(const Module &M, const Options &Wanted) {
  if (Wanted.ForProgram)
    return Destination::Program;
  bool IsPic = M.getPICLevel() != PICLevel::NotPIC &&
               M.getPIELevel() == PIELevel::Default;
  return IsPic ? Destination::Library : Destination::ProbablyProgram;
}

void lowerCounts(Function &F, ArrayRef<Instruction *> Updates,
                 GlobalVariable *Counters, Destination For,
                 const ThreadChanges &Threads,
                 FunctionAnalysisManager &Analyses) {
  auto OffsetOf = [](const Instruction *I) {
    return std::int64_t{asUpdate(*I)->Counter} * 8;
  };
  const BlockFrequencyInfo *Frequencies =
      F.size() > 1 && !F.hasOptNone() && !F.isPresplitCoroutine()
          ? &Analyses.getResult<BlockFrequencyAnalysis>(F)
          : nullptr;
  std::int64_t Base =
      std::ranges::min(map_range(Updates, OffsetOf)) + ShortReach;
  auto Emit = [&](Instruction *Before) {
    return emitBankAddress(For, addressIn(Counters, Base), Before);
  };
  auto Banks = findBankAddresses(F, Emit, Threads, Frequencies);
  for (Instruction *I : Updates) {
    Value *Amount = asUpdate(*I)->Amount;
    bool AddsOne =
        isa<Constant>(Amount) && cast<Constant>(Amount)->isOneValue();
    if (Value *Bank = Banks.lookup(I))
      emitAdd(Bank, OffsetOf(I) - Base, Amount, I);
    else if (AddsOne && Frequencies &&
             prefersShortCode(*I->getParent(), *Frequencies))
      callToCount(addressIn(Counters, OffsetOf(I)), I);
    else
      emitLoneAdd(For, addressIn(Counters, OffsetOf(I)), Amount, I);
  }
}

void lowerFlags(ArrayRef<Instruction *> Updates, GlobalVariable *Flags) {
  for (Instruction *I : Updates)
    emitCover(addressIn(Flags, asUpdate(*I)->Counter), asUpdate(*I)->Amount, I);
}

} // namespace

void lowerModule(Module &M, FunctionAnalysisManager &Analyses,
                 Instrumentation &Work) {
  Stops Stopping(M, [&](Function &F) -> const TargetLibraryInfo & {
    return Analyses.getResult<TargetLibraryAnalysis>(F);
  });
  ThreadChanges Threads(M, Stopping);
  allocateTargetTable(M, Work);
  allocateSizeCounters(M, Work);
  GlobalVariable *Counters = addCounters(M, Work);
  for (Function &F : M) {
    std::vector<Instruction *> Updates = findUpdates(F);
    if (Updates.empty())
      continue;
    if (Work.Wanted.Kind == CounterKind::Count)
      lowerCounts(F, Updates, Counters, destinationOf(M, Work.Wanted), Threads,
                  Analyses);
    else
      lowerFlags(Updates, Counters);
    for (Instruction *I : Updates)
      I->eraseFromParent();
    protectFromHardening(F);
  }
  auto FindCounter = [&](std::uint32_t Counter, Instruction *Before) {
    return emitBankAddress(destinationOf(M, Work.Wanted),
                           addressIn(Counters, std::int64_t{Counter} * 8),
                           Before);
  };
  countSizes(M, FindCounter, Work);
  lowerObservations(M, FindCounter, Work);
  announceResolvers(M);
  requireRuntime(M);

  embedDescription(M, Counters, Work);
  // The pipeline for fat LTO objects runs the later stages a second time.
  Work.Functions.clear();
}

} // namespace profcc
