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
/// Metadata on one instruction of an arm, which holds the arm's number. A probe
/// there would keep the loop from being vectorised.
constexpr StringLiteral ArmNumber = "profcc.arm";

void insertProbe(BasicBlock &Block, unsigned Number) {
  IRBuilder<> Builder(&Block, Block.getFirstInsertionPt());
  Builder.CreateIntrinsic(Intrinsic::pseudoprobe, {},
                          {Builder.getInt64(OurProbes),
                           Builder.getInt64(Number), Builder.getInt32(0),
                           Builder.getInt64(UINT64_MAX)});
}

/// Removes the probes of a block, and returns their numbers.
SmallVector<unsigned> takeProbes(BasicBlock &Block) {
  SmallVector<unsigned> Numbers;
  for (Instruction &I : make_early_inc_range(Block))
    if (auto *Probe = dyn_cast<PseudoProbeInst>(&I);
        Probe && Probe->getFuncGuid()->equalsInt(OurProbes)) {
      Numbers.push_back(Probe->getIndex()->getZExtValue());
      Probe->eraseFromParent();
    }
  return Numbers;
}

bool isArm(const BasicBlock &Block, const Loop &L,
           const DominatorTree &Dominators) {
  return L.getLoopLatch() && !Dominators.dominates(&Block, L.getLoopLatch());
}

/// How often a header of the real module will run each time its loop is
/// entered, as an i64, and the instruction before which that is known.
struct TripCount {
  Value *Trips = nullptr;
  Instruction *Before = nullptr;
};

TripCount computeTripCount(BasicBlock &Header,
                           FunctionAnalysisManager &Analyses) {
  Function &F = *Header.getParent();
  Loop *L = Analyses.getResult<LoopAnalysis>(F).getLoopFor(&Header);
  if (!L || L->getHeader() != &Header || !L->getLoopPreheader())
    return {};

  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  const SCEV *Repeats = Evolution.getBackedgeTakenCount(L);
  if (isa<SCEVCouldNotCompute>(Repeats))
    return {};
  Type *Wide = Type::getInt64Ty(F.getContext());
  const SCEV *Trips = Evolution.getAddExpr(
      Evolution.getTruncateOrZeroExtend(Repeats, Wide), Evolution.getOne(Wide));
  Instruction *Before = L->getLoopPreheader()->getTerminator();
#if LLVM_VERSION_MAJOR >= 22
  SCEVExpander Expander(Evolution, "trips", /*PreserveLCSSA=*/false);
#else
  SCEVExpander Expander(Evolution, F.getDataLayout(), "trips",
                        /*PreserveLCSSA=*/false);
#endif
  // Reuse the indexes that outer loops have, rather than add new ones.
  Expander.disableCanonicalMode();
  if (!Expander.isSafeToExpandAt(Trips, Before))
    return {};
  return {Expander.expandCodeFor(Trips, Wide, Before), Before};
}

} // namespace

void addPreheaders(Function &F, FunctionAnalysisManager &Analyses) {
  auto &Loops = Analyses.getResult<LoopAnalysis>(F);
  for (Loop *L : Loops.getLoopsInPreorder())
    if (!L->getLoopPreheader())
      InsertPreheaderForLoop(L, &Analyses.getResult<DominatorTreeAnalysis>(F),
                             &Loops, nullptr, /*PreserveLCSSA=*/false);
  PreservedAnalyses Kept;
  Kept.preserve<LoopAnalysis>();
  Kept.preserve<DominatorTreeAnalysis>();
  Analyses.invalidate(F, Kept);
}

void LoopCopies::addProbes(Function &F, const LoopInfo &Loops) {
  if (Loops.empty())
    return;
  DominatorTree Dominators(F);
  LLVMContext &Context = F.getContext();
  for (Loop *L : Loops.getLoopsInPreorder()) {
    KnownBlock Header = Known.lookup(L->getHeader());
    if (!Header.Original)
      continue;
    if (BasicBlock *Before = L->getLoopPreheader();
        Before && Header.Entries && !Known.count(Before))
      Known[Before] = {*Header.Entries};
    unsigned Probe = ProbedLoops.size();
    ProbedLoops.push_back({Header, L->getLoopDepth(), {}});
    insertProbe(*L->getHeader(), Probe);
    for (BasicBlock *Block : L->blocks()) {
      if (Loops.getLoopFor(Block) != L)
        continue;
      ProbedLoops.back().Blocks.emplace_back(Block);
      if (!Known.count(Block) || !isArm(*Block, *L, Dominators))
        continue;
      Metadata *Number = ConstantAsMetadata::get(
          ConstantInt::get(Type::getInt32Ty(Context), Arms.size()));
      // The vectoriser keeps a store conditional, but writes its own branches.
      auto Witness = find_if(*Block, [](const Instruction &I) {
        return isa<StoreInst>(I) || I.isTerminator();
      });
      Witness->setMetadata(ArmNumber, MDNode::get(Context, Number));
      Arms.push_back({Probe, Known[Block].Count});
    }
  }
}

void LoopCopies::readProbes(Function &F, const LoopInfo &Loops) {
  // A loop is a copy of the outermost loop whose probe it has. Other probes in
  // it are those of inner loops that were unrolled completely.
  SmallVector<std::pair<BasicBlock *, unsigned>> Probes;
  DenseMap<const Loop *, unsigned> CopyOf;
  for (BasicBlock &Block : F)
    for (unsigned Probe : takeProbes(Block)) {
      Probes.emplace_back(&Block, Probe);
      unsigned &Outermost =
          CopyOf.try_emplace(Loops.getLoopFor(&Block), Probe).first->second;
      if (ProbedLoops[Probe].Depth < ProbedLoops[Outermost].Depth)
        Outermost = Probe;
    }

  MapVector<unsigned, CopyList> Copies;
  for (auto [Block, Probe] : Probes) {
    const Loop *L = Loops.getLoopFor(Block);
    Copy Here = L && CopyOf[L] == Probe ? Copy{L->getHeader(), L} : Copy{Block};
    CopyList &List = Copies[Probe];
    auto *Same = std::ranges::find(List, Here.Start, &Copy::Start);
    ++(Same == List.end() ? List.emplace_back(Here) : *Same).Iterations;
  }

  DenseMap<unsigned, unsigned> Widths;
  for (auto &[Probe, List] : Copies) {
    if (List.size() == 1 && List.front().AsLoop && List.front().Iterations == 1)
      continue;
    // The blocks of the loop itself now serve as one of its copies.
    for (Value *Block : ProbedLoops[Probe].Blocks)
      if (Block)
        Known.erase(cast<BasicBlock>(Block));
    for (const Copy &Each : List)
      Widths[Probe] = std::max(Widths[Probe], Each.Iterations);
  }
  recountArms(F, Loops, Widths);
  for (auto &[Probe, List] : Copies)
    recount(ProbedLoops[Probe], std::move(List));
}

/// The copies of an arm are alike, so it matters little which of them runs. An
/// arm with fewer copies than its loop has iterations at a time was turned into
/// a select, and what is left of it does not run as often.
void LoopCopies::recountArms(Function &F, const LoopInfo &Loops,
                             const DenseMap<unsigned, unsigned> &Widths) {
  if (Widths.empty())
    return;
  DominatorTree Dominators(F);
  MapVector<unsigned, SmallVector<BasicBlock *>> Copies;
  for (Instruction &I : instructions(F)) {
    MDNode *Number = I.getMetadata(ArmNumber);
    const Loop *Around = Number ? Loops.getLoopFor(I.getParent()) : nullptr;
    if (Number && (!Around || isArm(*I.getParent(), *Around, Dominators)))
      Copies[mdconst::extract<ConstantInt>(Number->getOperand(0))
                 ->getZExtValue()]
          .push_back(I.getParent());
  }
  for (const auto &[Number, Blocks] : Copies)
    if (unsigned Width = Widths.lookup(Arms[Number].Probe);
        Width != 0 && Blocks.size() >= Width)
      for (BasicBlock *Block : Blocks)
        Known[Block] = {Arms[Number].Count.times(1.0 / Blocks.size())};
}

void LoopCopies::recount(const ProbedLoop &Probed, CopyList Copies) {
  // Loops before blocks, and the widest first: the order in which they run.
  auto Rank = [](const Copy &Each) {
    return std::pair(Each.AsLoop != nullptr, Each.Iterations);
  };
  std::ranges::sort(Copies, std::greater(), Rank);
  // Where no loop is left, the counts follow from the blocks around.
  const Copy &Widest = Copies.front();
  if (!Widest.AsLoop || (Copies.size() == 1 && Known.count(Widest.Start)))
    return;

  ArrayRef<Copy> Alike = ArrayRef(Copies).take_while(
      [&](const Copy &Each) { return Rank(Each) == Rank(Widest); });
  if (Copies.size() > 1 && Alike.size() == 1 &&
      countByTripCount(Probed, Copies))
    return;
  for (const Copy &Each : Copies)
    if (Each.AsLoop)
      Known[Each.Start] = {};
  shareEvenly(Probed.Header.Count, Alike);
}

void LoopCopies::shareEvenly(const WeightedSum &Iterations,
                             ArrayRef<Copy> Copies) {
  for (const Copy &Each : Copies)
    Known[Each.Start] = {
        Iterations.times(1.0 / Each.Iterations / Copies.size())};
}

/// Returns false if the trip count cannot be computed before the loop.
bool LoopCopies::countByTripCount(const ProbedLoop &Probed,
                                  const CopyList &Copies) {
  ArrayRef<Copy> Rest = Copies;
  auto [Trips, Before] = computeTripCount(*Probed.Header.Original, Analyses);
  if (!Trips)
    return false;
  IRBuilder<> Builder(Before);
  auto *Fixed = dyn_cast<ConstantInt>(Trips);
  if (Fixed && Fixed->isZero())
    return false;
  // With a fixed trip count, the builder folds each amount to a constant.
  auto SumOf = [&](Value *Amount) {
    if (Fixed)
      return Probed.Header.Count.times(
          cast<ConstantInt>(Amount)->getValue().roundToDouble() /
          Fixed->getValue().roundToDouble());
    ExpressionId Sum = Expressions.open();
    insertUpdate({Expressions.addCounterTo(Sum), Amount}, Before);
    return WeightedSum(Sum);
  };

  WeightedSum Left = Probed.Header.Count;
  if (Fixed) {
    // What was unrolled completely runs once each time.
    std::uint64_t Unrolled = 0;
    for (; !Rest.back().AsLoop; Rest = Rest.drop_back())
      Unrolled += Rest.back().Iterations;
    Trips = Builder.getInt64(Fixed->getZExtValue() -
                             std::min(Unrolled, Fixed->getZExtValue()));
    Left = SumOf(Trips);
  }
  Value *Width = nullptr;
  for (; !Rest.empty() && Rest.front().AsLoop && Rest.front().Iterations > 1;
       Rest = Rest.drop_front()) {
    const Copy &Wide = Rest.front();
    if (Width)
      Trips = Builder.CreateURem(Trips, Width);
    Width = Builder.getInt64(Wide.Iterations);
    WeightedSum Executions = SumOf(Builder.CreateUDiv(Trips, Width));
    Left.add(Executions, -1.0 * Wide.Iterations);
    Known[Wide.Start] = {Executions};
    // Setting up a vector loop takes a while, and short runs skip it.
    BasicBlock *SetUp = Wide.AsLoop->getLoopPreheader();
    if (SetUp && getBooleanLoopAttribute(Wide.AsLoop, "llvm.loop.isvectorized"))
      Known[SetUp] = {SumOf(Builder.CreateZExt(
          Builder.CreateICmpUGE(Trips, Width), Builder.getInt64Ty()))};
  }
  if (!Rest.empty() && Rest.front().AsLoop)
    Rest = Rest.take_while([](const Copy &Each) { return Each.AsLoop; });
  shareEvenly(Left, Rest);
  return true;
}

} // namespace profcc
