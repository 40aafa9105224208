#include "instrument/lower/LowerThreadLocal.h"

#include "instrument/ir/Marks.h"
#include "instrument/lower/BankAddresses.h"
#include "instrument/lower/Lowering.h"
#include "instrument/target/Machine.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"

#include <vector>

using namespace llvm;

namespace profcc {
namespace {

/// Whether size matters more than speed in a block. A block is rare if it is
/// expected to run less than once in Rare calls, as code for exceptions and
/// fatal errors is. A smaller number would take in the arms of a large switch,
/// which may be a program's hottest code.
bool prefersShortCode(const BasicBlock &Block,
                      const BlockFrequencyInfo *Frequencies) {
  constexpr unsigned Rare = 100'000;
  const Function &F = *Block.getParent();
  if (F.hasOptSize() || F.hasFnAttribute(Attribute::Cold))
    return true;
  if (auto Entries = F.getEntryCount(); Entries && Entries->getCount() == 0)
    return true;
  return Frequencies && Frequencies->getBlockFreq(&Block).getFrequency() <
                            Frequencies->getEntryFreq().getFrequency() / Rare;
}

/// The blocks of fast look-ups double the time to compile a huge function, such
/// as a generated one that registers thousands of things.
bool isWorthSplitting(const Function &F, std::size_t Updates) {
  constexpr std::size_t MostUpdates = 4000;
  return !F.hasOptNone() && !F.isPresplitCoroutine() && Updates <= MostUpdates;
}

/// An update, or the stand-in for a look-up that several updates share.
struct Unlowered {
  Instruction *At;
  bool PrefersShort;
};

} // namespace

void lowerWithThreadLocal(Function &F, const Emitter &Emit,
                          ArrayRef<Instruction *> Updates,
                          GlobalVariable *Counters,
                          const ThreadChanges &Threads,
                          const BlockFrequencyInfo *Frequencies) {
  // A look-up may split its block, so all that depends on the blocks is decided
  // before any is emitted.
  SmallPtrSet<const Instruction *, 8> StandIns;
  auto AddStandIn = [&](Instruction *Before) {
    auto *StandIn = new FreezeInst(PoisonValue::get(Counters->getType()), "",
                                   Before->getIterator());
    StandIn->setDebugLoc(Before->getDebugLoc());
    StandIns.insert(StandIn);
    return StandIn;
  };
  auto Banks = findBankAddresses(F, AddStandIn, Threads, Frequencies);
  std::vector<Unlowered> Pending;
  for (BasicBlock &Block : F) {
    bool PrefersShort = prefersShortCode(Block, Frequencies);
    for (Instruction &I : Block)
      if (asUpdate(I) || StandIns.contains(&I))
        Pending.push_back({&I, PrefersShort});
  }

  std::int64_t Base =
      Emit.aimFor(std::ranges::min(map_range(Updates, offsetOf)));
  bool MaySplit = isWorthSplitting(F, Updates.size());
  if (MaySplit)
    gatherAllocas(F);
  // Go backwards: the time to split a block grows with what follows the split.
  std::vector<std::pair<Instruction *, Value *>> Replacements;
  for (auto [I, PrefersShort] : reverse(Pending)) {
    Emitter::Form Form =
        MaySplit && !PrefersShort ? Emitter::Form::Fast : Emitter::Form::Short;
    auto LookUpHere = [&] {
      return Emit.bankAddress(addressIn(Counters, Base), I, Form);
    };
    if (StandIns.contains(I)) {
      Replacements.emplace_back(I, LookUpHere());
      continue;
    }
    Value *Amount = asUpdate(*I)->Amount;
    auto *Fixed = dyn_cast<ConstantInt>(Amount);
    if (Value *Bank = Banks.lookup(I); Bank || !Fixed || !Fixed->isOne())
      Emit.add(Bank ? Bank : LookUpHere(), offsetOf(I) - Base, Amount, I);
    else if (PrefersShort)
      Emit.addOneByCall(addressIn(Counters, offsetOf(I)), I);
    else
      Emit.addOne(addressIn(Counters, offsetOf(I)), I, Form);
  }
  for (auto [StandIn, Bank] : Replacements) {
    StandIn->replaceAllUsesWith(Bank);
    StandIn->eraseFromParent();
  }
}

} // namespace profcc
