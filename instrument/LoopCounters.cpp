#include "instrument/LoopCounters.h"

#include "instrument/Marks.h"
#include "instrument/analysis/Stops.h"

#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/MustExecute.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

namespace profcc {
namespace {

/// More counters than this would push a loop's own values out of registers.
constexpr unsigned MostRegisters = 6;
/// Each exit gets a copy of each update.
constexpr unsigned MostExits = 4;
/// Loops that repeat less gain nothing from a register.
constexpr unsigned FewestTrips = 2;
/// In so few instructions, each add to memory would wait for the last.
constexpr unsigned TightLoop = 16;

template <typename Predicate> bool anyInstruction(const Loop &L, Predicate Is) {
  return any_of(L.blocks(),
                [&](const BasicBlock *Block) { return any_of(*Block, Is); });
}

bool canFlush(const Loop &L) {
  SmallVector<BasicBlock *> Exits;
  L.getUniqueExitBlocks(Exits);
  return L.isLoopSimplifyForm() && !Exits.empty() && Exits.size() <= MostExits;
}

std::size_t sizeOf(const Loop &L) {
  std::size_t Size = 0;
  for (const BasicBlock *Block : L.blocks())
    Size +=
        count_if(*Block, [](auto &I) { return !asMark(I) && !asUpdate(I); });
  return Size;
}

/// A long loop with no index is a search, as through a hash table, and tends to
/// end at once. A counter on its way back then costs less than one at its exit.
bool probablyRepeats(const Loop &L, ScalarEvolution &Evolution,
                     const BlockFrequencyInfo &Frequencies) {
  auto IsIndex = [&](PHINode &Phi) {
    return Evolution.isSCEVable(Phi.getType()) &&
           isa<SCEVAddRecExpr>(Evolution.getSCEV(&Phi));
  };
  return (any_of(L.getHeader()->phis(), IsIndex) || sizeOf(L) <= TightLoop) &&
         Frequencies.getBlockFreq(L.getHeader()).getFrequency() / FewestTrips >=
             Frequencies.getBlockFreq(L.getLoopPreheader()).getFrequency();
}

bool addsAtMostOne(const Value *Amount) {
  using namespace PatternMatch;
  const Value *Bit = nullptr;
  return match(Amount, m_One()) || (match(Amount, m_ZExt(m_Value(Bit))) &&
                                    Bit->getType()->isIntegerTy(1));
}

/// Replaces an update with a running total, and an update at each exit.
void keepInRegister(Instruction *I, Loop &L, unsigned Width) {
  Update Old = *asUpdate(*I);
  IRBuilder<> Builder(I);
  Type *Lane = Builder.getIntNTy(Width);
  Value *Zero = ConstantInt::get(Lane, 0);
  auto *Sum = Builder.Insert(
      BinaryOperator::CreateAdd(Zero, Builder.CreateTrunc(Old.Amount, Lane)));
  I->eraseFromParent();

  SSAUpdater Total;
  Total.Initialize(Lane, "count");
  Total.AddAvailableValue(L.getLoopPreheader(), Zero);
  Total.AddAvailableValue(Sum->getParent(), Sum);
  Sum->setOperand(0, Total.GetValueInMiddleOfBlock(Sum->getParent()));

  SmallVector<BasicBlock *> Exits;
  L.getUniqueExitBlocks(Exits);
  for (BasicBlock *Exit : Exits) {
    Value *Final = Total.GetValueInMiddleOfBlock(Exit);
    if (Final == Zero)
      continue;
    Instruction *Start = &*Exit->getFirstInsertionPt();
    Builder.SetInsertPoint(Start);
    insertUpdate({Old.Counter, Builder.CreateZExt(Final, Builder.getInt64Ty())},
                 Start);
  }
}

} // namespace

LoopCounters::LoopCounters(Function &F, FunctionAnalysisManager &Analyses,
                           const Stops &Stopping)
    : Loops(Analyses.getResult<LoopAnalysis>(F)),
      Dominators(Analyses.getResult<DominatorTreeAnalysis>(F)),
      Frequencies(Analyses.getResult<BlockFrequencyAnalysis>(F)) {
  if (Loops.empty())
    return;
  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  // A block on a cycle that is no loop can run more often than its loop does.
  bool OnlyLoops = !mayContainIrreducibleControl(F, &Loops);
  for (Loop *L : Loops.getLoopsInPreorder()) {
    if (!canFlush(*L) || !probablyRepeats(*L, Evolution, Frequencies) ||
        anyInstruction(*L, [&](auto &I) { return Stopping.isStop(I); }))
      continue;
    bool HasTripCount = Evolution.hasLoopInvariantBackedgeTakenCount(L);
    if (HasTripCount || L->isInnermost())
      Promising[L] = {.HasTripCount = HasTripCount,
                      .FitsNarrowLanes =
                          OnlyLoops &&
                          Evolution.getSmallConstantMaxTripCount(L) != 0,
                      .MayVectorise = HasTripCount && L->isInnermost() &&
                                      !anyInstruction(*L, mayBeStop)};
  }
}

bool LoopCounters::runsEveryIteration(const BasicBlock &Block,
                                      const Loop &L) const {
  return Loops.getLoopFor(&Block) == &L &&
         Dominators.dominates(&Block, L.getLoopLatch());
}

double LoopCounters::cost(const BasicBlock &Block, double Frequency) const {
  const Loop *L = Loops.getLoopFor(&Block);
  auto Found = Promising.find(L);
  if (Found == Promising.end() || !runsEveryIteration(Block, *L))
    return Frequency;
  double Entries =
      Frequencies.getBlockFreq(L->getLoopPreheader()).getFrequency();
  double PerIteration = Found->second.HasTripCount ? 0 : 0.2;
  return std::min(Frequency, Entries * 1.1 + Frequency * PerIteration);
}

bool LoopCounters::promote(Loop &L, Facts Known) {
  SmallVector<Instruction *> Steady, Others;
  for (BasicBlock *Block : L.blocks())
    if (Loops.getLoopFor(Block) == &L)
      for (Instruction &I : *Block)
        if (std::optional<Update> Here = asUpdate(I))
          (runsEveryIteration(*Block, L) && isa<Constant>(Here->Amount)
               ? Steady
               : Others)
              .push_back(&I);
  bool Asked = hasVectorizeTransformation(&L) == TM_ForcedByUser;
  if (!Known.MayVectorise || (Others.size() > MostRegisters && !Asked))
    Others.clear();

  for (Instruction *I : Steady)
    keepInRegister(I, L, 64);
  for (Instruction *I : Others)
    keepInRegister(
        I, L,
        Known.FitsNarrowLanes && addsAtMostOne(asUpdate(*I)->Amount) ? 32 : 64);
  return !Steady.empty() || !Others.empty();
}

bool LoopCounters::promote() {
  bool Changed = false;
  SmallVector<Loop *, 4> OuterFirst = Loops.getLoopsInPreorder();
  for (Loop *L : reverse(OuterFirst))
    if (auto Found = Promising.find(L); Found != Promising.end())
      Changed |= promote(*L, Found->second);
  return Changed;
}

} // namespace profcc
