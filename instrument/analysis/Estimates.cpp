#include "instrument/analysis/Estimates.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ProfDataUtils.h"

#include <numeric>

using namespace llvm;

namespace profcc {
namespace {

// The odds of a successor against one of which nothing is known. They were
// fitted to the true counts of thirteen programs. They are far closer to even
// than LLVM's, which takes each loop to run 32 times: a counter that is placed
// for long odds costs most when they are wrong.
constexpr double OddsOfLeavingLoop = 0.5;
constexpr double OddsOfCall = 0.4;
constexpr double OddsOfReturn = 0.7;
constexpr double OddsOfEqual = 0.5; // To a number, null or another value.
constexpr double OddsOfCharacter = 0.2;
constexpr double OddsOfNegative = 0.35;
constexpr double OddsOfNotPositive = 0.5; // As when a loop is skipped.
constexpr double OddsOfCold = 1e-4;

/// The odds that go with the outcome of a comparison that leads from From to
/// To.
double oddsOfTest(const BasicBlock &From, const BasicBlock &To) {
  // A switch this small was a few tests for equality in the source.
  constexpr unsigned FewCases = 4;
  if (auto *Switch = dyn_cast<SwitchInst>(From.getTerminator()))
    return Switch->getDefaultDest() != &To && Switch->getNumCases() <= FewCases
               ? OddsOfEqual
               : 1;
  auto *Test = dyn_cast<ICmpInst>(From.getTerminator()->getOperand(0));
  if (!Test || !isa<BranchInst>(From.getTerminator()))
    return 1;
  ICmpInst::Predicate Holds = From.getTerminator()->getSuccessor(0) == &To
                                  ? Test->getPredicate()
                                  : Test->getInversePredicate();
  auto *Fixed = dyn_cast<ConstantInt>(Test->getOperand(1));
  if (bool IsNegative = false;
      Fixed && isSignBitCheck(Holds, Fixed->getValue(), IsNegative))
    return IsNegative ? OddsOfNegative : 1;
  if (Fixed && Fixed->getValue().abs().ule(2) &&
      is_contained({ICmpInst::ICMP_SLT, ICmpInst::ICMP_SLE}, Holds))
    return OddsOfNotPositive;
  // An integer that is compared with zero is mostly a truth value.
  if (Holds != ICmpInst::ICMP_EQ || (Fixed && Fixed->isZero()))
    return 1;
  return Fixed && Fixed->getBitWidth() == 8 ? OddsOfCharacter : OddsOfEqual;
}

class Guesser {
public:
  Guesser(const Function &F, const LoopInfo &Loops) : Loops(Loops) {
    for (const BasicBlock *Block : post_order(&F))
      Known[Block] = factsOf(*Block);
  }

  double odds(const BasicBlock &From, const BasicBlock &To) const {
    Facts There = Known.lookup(&To);
    if (There.IsCold)
      return OddsOfCold;
    const Loop *L = Loops.getLoopFor(&From);
    return (L && !L->contains(&To) ? OddsOfLeavingLoop : 1) *
           (There.IsArmWithCall ? OddsOfCall : 1) *
           (There.Returns ? OddsOfReturn : 1) * oddsOfTest(From, To);
  }

private:
  struct Facts {
    bool IsCold = false; ///< It leads only to exceptions, aborts and the like.
    bool IsArmWithCall = false;
    bool Returns = false; ///< It leads to a return with no further branch.
  };

  /// The facts of the successors must be known, except along back edges.
  Facts factsOf(const BasicBlock &Block) const {
    bool Calls = false, CallsCold = false;
    for (const Instruction &I : Block)
      if (auto *Call = dyn_cast<CallBase>(&I); Call && !isa<IntrinsicInst>(I)) {
        Calls = true;
        CallsCold |= Call->hasFnAttr(Attribute::Cold);
      }
    bool EndsInReturn = isa<ReturnInst>(Block.getTerminator());
    auto IsCold = [&](const BasicBlock *To) { return Known.lookup(To).IsCold; };
    return {.IsCold = CallsCold || Block.isEHPad() ||
                      (!EndsInReturn && all_of(successors(&Block), IsCold)),
            .IsArmWithCall = Calls && Block.getUniquePredecessor(),
            .Returns = EndsInReturn ||
                       Known.lookup(Block.getUniqueSuccessor()).Returns};
  }

  const LoopInfo &Loops;
  DenseMap<const BasicBlock *, Facts> Known;
};

/// Weights from a profile or from __builtin_expect go before any guess.
SmallVector<double, 2> probabilitiesOf(const BasicBlock &Block,
                                       const Guesser &Guess) {
  SmallVector<std::uint32_t> Weights;
  extractBranchWeights(*Block.getTerminator(), Weights);
  bool HasWeights = Weights.size() == succ_size(&Block);
  SmallVector<double, 2> Shares;
  for (auto [Index, To] : enumerate(successors(&Block)))
    Shares.push_back(HasWeights ? Weights[Index] + OddsOfCold
                                : Guess.odds(Block, *To));
  double Total = std::reduce(Shares.begin(), Shares.end());
  for (double &Share : Shares)
    Share /= Total;
  return Shares;
}

SmallVector<BranchProbability> inFixedPoint(ArrayRef<double> Probabilities) {
  SmallVector<BranchProbability> Fixed;
  for (double Share : Probabilities)
    Fixed.push_back(BranchProbability::getRaw(
        std::max(1.0, Share * BranchProbability::getDenominator())));
  BranchProbability::normalizeProbabilities(Fixed.begin(), Fixed.end());
  return Fixed;
}

} // namespace

AnalysisKey EstimatesAnalysis::Key;

Estimates EstimatesAnalysis::run(Function &F,
                                 FunctionAnalysisManager &Analyses) {
  return {F, Analyses.getResult<LoopAnalysis>(F)};
}

Estimates::Estimates(const Function &F, const LoopInfo &Loops) {
  Guesser Guess(F, Loops);
  BranchProbabilityInfo Odds;
  Blocks.reserve(F.size());
  for (const BasicBlock &Block : F) {
    OfBlock &Known = Blocks[&Block];
    Known.IsInLoop = Loops.getLoopFor(&Block);
    auto &Shares = Known.Probabilities = probabilitiesOf(Block, Guess);
    if (Shares.size() > 1)
      Odds.setEdgeProbability(&Block, inFixedPoint(Shares));
  }
  BlockFrequencyInfo Frequencies(F, Odds, Loops);
  for (auto &[Block, Known] : Blocks)
    Known.Frequency = Frequencies.getBlockFreq(Block).getFrequency() + 1.0;
}

double Estimates::frequency(const BasicBlock &Block) const {
  return Blocks.at(&Block).Frequency;
}

double Estimates::probability(const BasicBlock &Block,
                              unsigned Successor) const {
  return Blocks.at(&Block).Probabilities[Successor];
}

} // namespace profcc
