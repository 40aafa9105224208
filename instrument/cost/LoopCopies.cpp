#include "instrument/cost/LoopCopies.h"

#include "instrument/ir/Marks.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace profcc {
namespace {

/// Tells our probes from those of -fpseudo-probe-for-profiling.
constexpr std::uint64_t OurProbes = 0x70726f666363; // "profcc"

void insertProbe(BasicBlock &Block, ExpressionId Count) {
  IRBuilder<> Builder(&Block, Block.getFirstInsertionPt());
  Builder.CreateIntrinsic(Intrinsic::pseudoprobe, {},
                          {Builder.getInt64(OurProbes), Builder.getInt64(Count),
                           Builder.getInt32(0), Builder.getInt64(UINT64_MAX)});
}

/// For the count in each probe, the block of each of its copies.
using LoopProbes = MapVector<ExpressionId, SmallVector<BasicBlock *>>;

LoopProbes takeLoopProbes(Function &F) {
  LoopProbes Sites;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Probe = dyn_cast<PseudoProbeInst>(&I);
        Probe && Probe->getFuncGuid()->equalsInt(OurProbes)) {
      Sites[Probe->getIndex()->getZExtValue()].push_back(I.getParent());
      Probe->eraseFromParent();
    }
  return Sites;
}

bool holds(const Loop &L, function_ref<bool(const Instruction &)> Test) {
  return any_of(L.blocks(),
                [&](const BasicBlock *Block) { return any_of(*Block, Test); });
}

bool countsInRegisters(const Loop &L) {
  return L.isInnermost() && !holds(L, [](const Instruction &I) {
           return asUpdate(I).has_value();
         });
}

bool isVectorised(const Loop &L) {
  return getBooleanLoopAttribute(&L, "llvm.loop.isvectorized") &&
         holds(L,
               [](const Instruction &I) { return I.getType()->isVectorTy(); });
}

/// An index that goes from Start to End, at which it ends its loop.
struct Stride {
  Value *Start = nullptr, *End = nullptr;
  std::int64_t Step = 0;

  /// Zero if it is not known until run time.
  unsigned fixedTrips() const {
    auto *From = dyn_cast<ConstantInt>(Start), *To = dyn_cast<ConstantInt>(End);
    return From && To ? (To->getValue() - From->getValue())
                            .sdiv(Step)
                            .getLimitedValue(UINT_MAX)
                      : 0;
  }
};

/// The vectoriser and the unroller write their loops in this form.
std::optional<Stride> strideOf(const Loop &L) {
  using namespace PatternMatch;
  ICmpInst *Test = L.getLatchCmpInst();
  BasicBlock *Before = L.getLoopPredecessor();
  Value *Index = nullptr;
  ConstantInt *Step = nullptr;
  if (!Test || !Before || !Test->isEquality() || !L.getExitingBlock())
    return std::nullopt;
  for (unsigned Side : {0, 1}) {
    Value *Next = Test->getOperand(Side), *End = Test->getOperand(1 - Side);
    if (!match(Next, m_Add(m_Value(Index), m_ConstantInt(Step))) ||
        !L.isLoopInvariant(End) || Step->getBitWidth() > 64 || Step->isZero())
      continue;
    if (auto *Phi = dyn_cast<PHINode>(Index);
        Phi && Phi->getParent() == L.getHeader() &&
        Phi->getIncomingValueForBlock(L.getLoopLatch()) == Next)
      return Stride{Phi->getIncomingValueForBlock(Before), End,
                    Step->getSExtValue()};
  }
  return std::nullopt;
}

class LoopReader {
public:
  LoopReader(Function &F, FunctionAnalysisManager &Analyses,
             ExpressionTable &Expressions, KnownCounts &Known)
      : Loops(Analyses.getResult<LoopAnalysis>(F)),
        Dominators(Analyses.getResult<DominatorTreeAnalysis>(F)),
        Expressions(Expressions), Known(Known) {}

  void read(ExpressionId Iterations, ArrayRef<BasicBlock *> Sites) {
    // How many iterations of the original each block does at a time.
    SmallMapVector<BasicBlock *, unsigned, 4> Widths;
    for (BasicBlock *Block : Sites)
      ++Widths[headerFor(Block)];

    CountEquation<WeakVH> Whole{{}, WeightedSum(Iterations)};
    SmallVector<std::pair<Loop *, unsigned>> Copies;
    for (auto [Block, Width] : Widths) {
      Whole.Members.emplace_back(Block, Width);
      if (Loops.isLoopHeader(Block) &&
          countsInRegisters(*Loops.getLoopFor(Block)))
        Copies.emplace_back(Loops.getLoopFor(Block), Width);
    }
    if (Widths.size() > 1)
      tellApart(Copies);
    Known.OfBlocks.push_back(std::move(Whole));
  }

private:
  /// The header of Block's loop if the two run equally often, and else Block.
  BasicBlock *headerFor(BasicBlock *Block) const {
    const Loop *Around = Loops.getLoopFor(Block);
    BasicBlock *Latch = Around ? Around->getLoopLatch() : nullptr;
    return Latch && Around->getExitingBlock() == Latch &&
                   Dominators.dominates(Block, Latch)
               ? Around->getHeader()
               : Block;
  }

  void tellApart(ArrayRef<std::pair<Loop *, unsigned>> Copies) {
    unsigned Narrowest = UINT_MAX;
    for (auto [L, Width] : Copies)
      Narrowest = std::min(Narrowest, Width);
    for (auto [L, Width] : Copies) {
      std::optional<Stride> Index = strideOf(*L);
      if (Index && Index->fixedTrips() != 0)
        Known.FixedTrips.emplace_back(L->getHeader(), Index->fixedTrips());
      else if (Index && Width != Narrowest)
        countTrips(*L, *Index);
    }
  }

  /// Adds up the index's range, which is at hand, and leaves the division by
  /// its step to the reader.
  void countTrips(Loop &L, Stride Index) {
    if (!L.getLoopPreheader() &&
        !InsertPreheaderForLoop(&L, &Dominators, &Loops, nullptr,
                                /*PreserveLCSSA=*/false))
      return;
    Instruction *Before = L.getLoopPreheader()->getTerminator();
    IRBuilder<InstSimplifyFolder> Builder(
        Before->getContext(), InstSimplifyFolder(Before->getDataLayout()));
    Builder.SetInsertPoint(Before);
    Value *Range = Index.Step > 0 ? Builder.CreateSub(Index.End, Index.Start)
                                  : Builder.CreateSub(Index.Start, Index.End);
    // A loop that counts in registers is short. Saying so spares a test of
    // whether the counter wraps.
    Value *Amount = Builder.CreateZExt(
        Builder.CreateZExtOrTrunc(Range, Builder.getInt32Ty()),
        Builder.getInt64Ty());
    ExpressionId Sum = Expressions.open();
    insertUpdate({Expressions.addCounterTo(Sum), Amount}, Before);
    Known.OfBlocks.push_back(
        {{{L.getHeader(), std::abs(Index.Step)}}, WeightedSum(Sum)});
    // Setting up a vector loop and summing its lanes take a while.
    if (isVectorised(L))
      insertUpdate({Expressions.addCounterTo(Expressions.open())}, Before);
  }

  LoopInfo &Loops;
  DominatorTree &Dominators;
  ExpressionTable &Expressions;
  KnownCounts &Known;
};

} // namespace

void addLoopProbes(const Loop &L, const FunctionFlow &Flow,
                   const FlowPlan &Plan) {
  auto Start = firstSegmentOf(*L.getHeader(), Flow);
  if (!Start || !Flow.Graph.Edges[*Start].Needed)
    return;
  insertProbe(*L.getHeader(), Plan.Flow[*Start]);
  // A loop with several exits may also keep in registers how often it got past
  // each. No such loop is vectorised, which a probe in an arm would prevent.
  if (!L.isInnermost() || L.getExitingBlock())
    return;
  for (BasicBlock *Block : drop_begin(L.blocks())) {
    const BasicBlock *From = Block->getSinglePredecessor();
    auto Segment = firstSegmentOf(*Block, Flow);
    if (From && L.isLoopExiting(From) && Segment &&
        std::ranges::binary_search(Plan.Measured, *Segment) &&
        Plan.Flow[*Segment] != Plan.Flow[*Start])
      insertProbe(*Block, Plan.Flow[*Segment]);
  }
}

void readLoopProbes(Function &F, FunctionAnalysisManager &Analyses,
                    ExpressionTable &Expressions, KnownCounts *Known) {
  LoopProbes Sites = takeLoopProbes(F);
  if (Sites.empty() || !Known)
    return;
  LoopReader Reader(F, Analyses, Expressions, *Known);
  for (const auto &[Iterations, Blocks] : Sites)
    Reader.read(Iterations, Blocks);
  Analyses.invalidate(F, PreservedAnalyses::none());
}

} // namespace profcc
