#include "instrument/cost/LoopCopies.h"

#include "instrument/ir/Marks.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace profcc {
namespace {

/// Tells our probes from those of -fpseudo-probe-for-profiling.
constexpr std::uint64_t OurProbes = 0x70726f666363; // "profcc"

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

class LoopReader {
public:
  LoopReader(Function &F, FunctionAnalysisManager &Analyses,
             ExpressionTable &Expressions, KnownCounts &Known)
      : F(F), Analyses(Analyses), Loops(Analyses.getResult<LoopAnalysis>(F)),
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
  ScalarEvolution &evolution() {
    return Analyses.getResult<ScalarEvolutionAnalysis>(F);
  }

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
    bool AllAreFixed = true;
    for (auto [L, Width] : Copies) {
      Narrowest = std::min(Narrowest, Width);
      AllAreFixed &= evolution().getSmallConstantTripCount(L) != 0;
    }
    for (auto [L, Width] : Copies) {
      if (AllAreFixed)
        Known.FixedTrips.emplace_back(L->getHeader(),
                                      evolution().getSmallConstantTripCount(L));
      else if (Width != Narrowest)
        countTrips(*L);
    }
  }

  /// A loop that steps by 8 up to n runs (n - 8) / 8 + 1 times. To add up n,
  /// which is at hand, and to divide later takes fewer instructions.
  std::pair<const SCEV *, double> spanAndStepOf(const SCEV *Repeats) {
    if (auto *Quotient = dyn_cast<SCEVUDivExpr>(Repeats))
      if (auto *Step = dyn_cast<SCEVConstant>(Quotient->getRHS());
          Step && evolution().getURemExpr(Quotient->getLHS(), Step)->isZero())
        return {evolution().getAddExpr(Quotient->getLHS(), Step),
                Step->getAPInt().roundToDouble()};
    return {
        evolution().getAddExpr(Repeats, evolution().getOne(Repeats->getType())),
        1};
  }

  void countTrips(Loop &L) {
    const SCEV *Repeats = evolution().getBackedgeTakenCount(&L);
    if (isa<SCEVCouldNotCompute>(Repeats) ||
        (!L.getLoopPreheader() &&
         !InsertPreheaderForLoop(&L, &Dominators, &Loops, nullptr,
                                 /*PreserveLCSSA=*/false)))
      return;
    Instruction *Before = L.getLoopPreheader()->getTerminator();
    auto [Span, Step] = spanAndStepOf(Repeats);
#if LLVM_VERSION_MAJOR >= 22
    SCEVExpander Expander(evolution(), "trips", /*PreserveLCSSA=*/false);
#else
    SCEVExpander Expander(evolution(), F.getDataLayout(), "trips",
                          /*PreserveLCSSA=*/false);
#endif
    // Reuse the indexes that outer loops have, rather than add new ones.
    Expander.disableCanonicalMode();
    if (!Expander.isSafeToExpandAt(Span, Before))
      return;
    // A loop that counts in registers is short, which this tells the lowering.
    IRBuilder<> Builder(Before);
    Value *Amount = Builder.CreateZExt(
        Builder.CreateZExtOrTrunc(Expander.expandCodeFor(Span, nullptr, Before),
                                  Builder.getInt32Ty()),
        Builder.getInt64Ty());
    ExpressionId Sum = Expressions.open();
    insertUpdate({Expressions.addCounterTo(Sum), Amount}, Before);
    Known.OfBlocks.push_back({{{L.getHeader(), Step}}, WeightedSum(Sum)});
    // Setting up a vector loop and summing its lanes take a while.
    if (isVectorised(L) && !isa<Constant>(Amount))
      insertUpdate({Expressions.addCounterTo(Expressions.open())}, Before);
  }

  Function &F;
  FunctionAnalysisManager &Analyses;
  LoopInfo &Loops;
  DominatorTree &Dominators;
  ExpressionTable &Expressions;
  KnownCounts &Known;
};

} // namespace

void addLoopProbe(BasicBlock &Header, ExpressionId Count) {
  IRBuilder<> Builder(&Header, Header.getFirstInsertionPt());
  Builder.CreateIntrinsic(Intrinsic::pseudoprobe, {},
                          {Builder.getInt64(OurProbes), Builder.getInt64(Count),
                           Builder.getInt32(0), Builder.getInt64(UINT64_MAX)});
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
