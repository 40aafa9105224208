// A statement runs as often as the piece in which its probe was, and a
// condition that ends in a branch is true as often as one edge is taken. Only
// two things need marks of their own: a condition whose value is merely used,
// as in `return a && b` or `c ? 1 : 2`, and case labels that share an edge.

#include "instrument/mark/SourceCounts.h"

#include "instrument/analysis/Stops.h"
#include "instrument/describe/DescribeSource.h"
#include "instrument/describe/Outline.h"
#include "instrument/ir/Marks.h"
#include "instrument/mark/DecisionCounts.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include <set>

using namespace llvm;

namespace profcc {
namespace {

/// How often a condition was true, and how often false.
struct Outcomes {
  ExpressionId True = ExpressionTable::Zero, False = ExpressionTable::Zero;

  Outcomes swappedIf(bool Swap) const {
    return Swap ? Outcomes{False, True} : *this;
  }
};

SwitchInst::CaseIt caseOf(SwitchInst &Switch, const ArmOutline &Arm) {
  if (Arm.IsDefault)
    return Switch.case_default();
  unsigned Width = Switch.getCondition()->getType()->getIntegerBitWidth();
  return Switch.findCaseValue(
      ConstantInt::get(Switch.getContext(), Arm.Low.extOrTrunc(Width)));
}

class SourceCounter {
public:
  SourceCounter(Function &F, FunctionDescription &Out, Instrumentation &Work)
      : F(F), Out(Out), Syntax(*Work.Wanted.Syntax),
        Expressions(Work.Expressions),
        CanSubtract(Work.Wanted.Kind == CounterKind::Count),
        PieceCounts(Out.Pieces.size(), ExpressionTable::Zero) {}

  /// Needs the graph as it was described. The counts that it returns are
  /// complete after finish().
  ProbeCounts start(ArrayRef<ProbeSite> Sites) {
    locate(Sites);
    for (const ProbeSite &Site : Sites)
      count(Site);
    // A label comes before the one that it falls into.
    for (const auto &[Id, Found] : Counts)
      if (ProbeId Next = Syntax.Probes[Id].FallsInto; Next != NoProbe)
        addTo(Counts[Next].Count, Found.Count);
    return std::move(Counts);
  }

  void finish() {
    for (auto [Count, Piece] : zip_equal(PieceCounts, Out.Pieces))
      if (Count != ExpressionTable::Zero)
        Expressions.add(Count, Piece.Count);
    for (auto [Count, Edge] : EdgeCounts)
      Expressions.add(Count, Edge->Count);
    for (auto [Switch, Arm, Count] : SharedArms)
      markArm(*Switch, *Arm, Count);
    for (auto [Conditional, Otherwise] : TwoSidedMarks)
      branchOn(*Conditional, Otherwise);
  }

private:
  /// A value that is still unused after this many instructions gets a mark.
  static constexpr unsigned LongestWayToBranch = 32;

  void locate(ArrayRef<ProbeSite> Sites) {
    for (const ProbeSite &Site : Sites)
      PieceOf[Site.Next] = 0;
    std::uint32_t Piece = 0;
    for (const BasicBlock &Block : F) {
      IndexOf.insert({&Block, IndexOf.size()});
      for (const Instruction &I : Block) {
        if (auto Found = PieceOf.find(&I); Found != PieceOf.end())
          Found->second = Piece;
        Piece += endsPiece(I) || I.isTerminator();
      }
    }
    assert(Piece == Out.Pieces.size() && "the code is as it was described");
  }

  ExpressionId pieceCount(std::uint32_t Piece) {
    if (PieceCounts[Piece] == ExpressionTable::Zero)
      PieceCounts[Piece] = Expressions.open();
    return PieceCounts[Piece];
  }

  ExpressionId edgeCount(const BasicBlock *From, const BasicBlock *To) {
    auto Ways = std::ranges::equal_range(Out.Edges, IndexOf[From], {},
                                         &EdgeDescription::From);
    auto Edge = std::ranges::find(Ways, IndexOf[To], &EdgeDescription::To);
    assert(Edge != Ways.end() && "every jump is described");
    return EdgeCounts.emplace_back(Expressions.open(), &*Edge).first;
  }

  /// Total becomes a new expression, since others may use the old one.
  void addTo(ExpressionId &Total, ExpressionId More, bool Negative = false) {
    if (Total == ExpressionTable::Zero && !Negative) {
      Total = More;
      return;
    }
    ExpressionId Sum = Expressions.open();
    Expressions.add(Sum, Total);
    Total = Sum;
    Expressions.add(Sum, More, Negative);
  }

  void count(const ProbeSite &Site) {
    if (Site.IsOmitted) {
      Out.Traits |= FunctionDescription::OmitsOperand;
      return;
    }
    const Probe &What = Syntax.Probes[Site.Probe];
    std::uint32_t Piece =
        What.Kind == Probe::Function ? 0 : PieceOf.lookup(Site.Next);
    ProbeCount &Entry = Counts[Site.Probe];
    Entry.Block = IndexOf[Site.Next->getParent()];
    Entry.Piece = Piece;
    if (What.Kind == Probe::Function)
      Entry.Count = pieceCount(Piece);
    else if (What.Kind != Probe::Branch)
      addTo(Entry.Count, pieceCount(Piece));
    else
      countBranch(Site, Syntax.Branches[What.Subject], Entry);
  }

  void countBranch(const ProbeSite &Site, const BranchOutline &Branch,
                   ProbeCount &Entry) {
    SmallVector<ExpressionId, 2> Arms;
    if (Branch.IsSwitch) {
      Arms = countCases(cast<SwitchInst>(*Site.Next), Branch);
    } else {
      Outcomes Found = countCondition(Site).swappedIf(Branch.Negated);
      Arms = {Found.True, Found.False};
    }
    Entry.Arms.resize(Arms.size(), ExpressionTable::Zero);
    for (auto [Total, Count, Arm] : zip_equal(Entry.Arms, Arms, Branch.Arms)) {
      addTo(Total, Count);
      if (Arm.Feeds != NoProbe)
        addTo(Counts[Arm.Feeds].Count, Count);
    }
  }

  Outcomes countCondition(const ProbeSite &Site) {
    ExpressionId Evaluations = pieceCount(PieceOf.lookup(Site.Next));
    if (auto *Fixed = dyn_cast<ConstantInt>(Site.Tested))
      return Outcomes{Evaluations}.swappedIf(Fixed->isZero());
    if (std::optional<Outcomes> Derived = derive(Site.Tested, Site.Next))
      return *Derived;

    Outcomes Measured{Expressions.open(), Evaluations};
    Instruction *Conditional =
        insertMark({Measured.True, Site.Tested}, Site.Next);
    if (CanSubtract) {
      addTo(Measured.False, Measured.True, /*Negative=*/true);
    } else {
      Measured.False = Expressions.open();
      TwoSidedMarks.emplace_back(Conditional, Measured.False);
    }
    return Measured;
  }

  /// Follows V from the instruction I to the branch that it decides, if nothing
  /// can stop control on the way.
  std::optional<Outcomes> derive(const Value *V, const Instruction *I) {
    bool Negated = false;
    for (unsigned Steps = 0; !I->isTerminator(); I = I->getNextNode()) {
      if (mayBeStop(*I) || ++Steps > LongestWayToBranch)
        return std::nullopt;
      if (std::optional<bool> Agrees = agreesWith(*I, V)) {
        V = I;
        Negated ^= !*Agrees;
      }
    }
    auto *Jump = dyn_cast<BranchInst>(I);
    if (!Jump)
      return std::nullopt;
    const BasicBlock *From = Jump->getParent(), *To = Jump->getSuccessor(0);
    std::optional<Outcomes> Found;
    if (Jump->isUnconditional()) {
      for (const PHINode &Phi : To->phis())
        if (!Found && Phi.getIncomingValueForBlock(From) == V)
          Found = deriveThrough(Phi, From);
    } else if (Jump->getCondition() == V && To != Jump->getSuccessor(1)) {
      Found = {edgeCount(From, To), edgeCount(From, Jump->getSuccessor(1))};
    }
    return Found ? std::optional(Found->swappedIf(Negated)) : std::nullopt;
  }

  /// In `while (a && b)`, the loop's branch is on a phi of false and b. So b is
  /// false as often as the phi is, less the times that a was false.
  std::optional<Outcomes> deriveThrough(const PHINode &Phi,
                                        const BasicBlock *From) {
    auto OtherWays = make_filter_range(
        Phi.blocks(), [&](const BasicBlock *Block) { return Block != From; });
    auto ValueFrom = [&](const BasicBlock *Block) {
      return dyn_cast<ConstantInt>(Phi.getIncomingValueForBlock(Block));
    };
    if (!CanSubtract || !all_of(OtherWays, ValueFrom))
      return std::nullopt;
    std::optional<Outcomes> Found = derive(&Phi, Phi.getNextNode());
    if (Found)
      for (const BasicBlock *Block : SmallSetVector<const BasicBlock *, 4>(
               OtherWays.begin(), OtherWays.end()))
        addTo(ValueFrom(Block)->isZero() ? Found->False : Found->True,
              edgeCount(Block, Phi.getParent()), /*Negative=*/true);
    return Found;
  }

  SmallVector<ExpressionId, 2> countCases(SwitchInst &Switch,
                                          const BranchOutline &Branch) {
    MapVector<BlockPair, SmallVector<std::size_t, 1>> ArmsByEdge;
    for (auto [Index, Edge] : enumerate(edgesOfArms(Switch, Branch)))
      if (Edge.first)
        ArmsByEdge[Edge].push_back(Index);

    SmallVector<ExpressionId, 2> Arms(Branch.Arms.size(),
                                      ExpressionTable::Zero);
    for (const auto &[Edge, Sharers] : ArmsByEdge) {
      // One arm needs no mark: it is the edge's count less the other arms'.
      ArrayRef<std::size_t> Marked = Sharers;
      bool DerivesLast = CanSubtract || Sharers.size() == 1;
      if (DerivesLast) {
        Arms[Sharers.back()] = edgeCount(Edge.first, Edge.second);
        Marked = Marked.drop_back();
      }
      for (std::size_t Index : Marked) {
        Arms[Index] = Expressions.open();
        SharedArms.emplace_back(&Switch, &Branch.Arms[Index], Arms[Index]);
        if (DerivesLast)
          Expressions.add(Arms[Sharers.back()], Arms[Index], /*Negative=*/true);
      }
    }
    return Arms;
  }

  /// Gives the arm a block of its own.
  void markArm(SwitchInst &Switch, const ArmOutline &Arm, ExpressionId Count) {
    SwitchInst::CaseIt Case = caseOf(Switch, Arm);
    BasicBlock *To = Case->getCaseSuccessor();
    assert(To->phis().empty() && "clang keeps variables in memory");
    BasicBlock *Own = BasicBlock::Create(F.getContext(), "sw.arm", &F, To);
    Switch.setSuccessor(Case->getSuccessorIndex(), Own);
    Instruction *Jump = BranchInst::Create(To, Own);
    Jump->setDebugLoc(Switch.getDebugLoc());
    insertMark({Count}, Jump);
  }

  /// A flag is set or not set, so its mark cannot take a condition.
  static void branchOn(Instruction &Conditional, ExpressionId Otherwise) {
    Mark When = *asMark(Conditional);
    Instruction *Then = nullptr, *Else = nullptr;
    SplitBlockAndInsertIfThenElse(When.Condition, Conditional.getIterator(),
                                  &Then, &Else);
    insertMark({When.Counts}, Then);
    insertMark({Otherwise}, Else);
    Conditional.eraseFromParent();
  }

  Function &F;
  FunctionDescription &Out;
  const Outline &Syntax;
  ExpressionTable &Expressions;
  bool CanSubtract;
  DenseMap<const BasicBlock *, std::uint32_t> IndexOf;
  DenseMap<const Instruction *, std::uint32_t> PieceOf;
  ProbeCounts Counts;

  // What finish() has to do.
  std::vector<ExpressionId> PieceCounts; ///< Zero where none was asked for.
  std::vector<std::pair<ExpressionId, const EdgeDescription *>> EdgeCounts;
  std::vector<std::tuple<SwitchInst *, const ArmOutline *, ExpressionId>>
      SharedArms;
  std::vector<std::pair<Instruction *, ExpressionId>> TwoSidedMarks;
};

} // namespace

std::vector<BlockPair> edgesOfArms(SwitchInst &Switch,
                                   const BranchOutline &Branch) {
  // Clang tests for wide ranges on the way to the default, the last one first.
  std::vector<BlockPair> Edges(Branch.Arms.size());
  BlockPair Otherwise{Switch.getParent(), Switch.getDefaultDest()};
  for (auto [Edge, Arm] : zip_equal(reverse(Edges), reverse(Branch.Arms))) {
    if (Arm.IsDefault || Arm.Low > Arm.High)
      continue;
    if (auto Case = caseOf(Switch, Arm); Case != Switch.case_default()) {
      Edge = {Switch.getParent(), Case->getCaseSuccessor()};
      continue;
    }
    BasicBlock *Test = Otherwise.second;
    assert(Test->getName().starts_with("sw.caserange") && "a case has no edge");
    Edge = {Test, Test->getTerminator()->getSuccessor(0)};
    Otherwise = {Test, Test->getTerminator()->getSuccessor(1)};
  }
  assert(Branch.Arms.back().IsDefault && "the default comes last");
  Edges.back() = Otherwise;
  return Edges;
}

void countSource(Function &F, FunctionDescription &Out, Instrumentation &Work,
                 function_ref<void()> MarkEdges) {
  const Outline *Syntax = Work.Wanted.Syntax.get();
  auto Sites = Work.Probes.find(&F);
  if (Syntax)
    Out.Source.Origin = FunctionOrigin::Generated;
  if (Sites == Work.Probes.end())
    return MarkEdges();

  SourceCounter Counter(F, Out, Work);
  ProbeCounts Counts = Counter.start(Sites->second);
  describeSource(*Syntax, Counts, *Work.Source, Out);
  MarkEdges();
  Counter.finish();
  countDecisions(Counts, Sites->second, Work);
}

void describeUnusedFunctions(const Module &M, Instrumentation &Work) {
  const Outline *Syntax = Work.Wanted.Syntax.get();
  // A file without code gets no description, and so needs no runtime.
  if (!Syntax || Work.Functions.empty())
    return;
  std::set<SourcePosition> HaveCode;
  for (ArrayRef<ProbeSite> Sites : make_second_range(Work.Probes))
    for (const ProbeSite &Site : Sites)
      if (const Probe &P = Syntax->Probes[Site.Probe];
          P.Kind == Probe::Function)
        HaveCode.insert(Syntax->Functions[P.Subject].Position);

  for (const FunctionOutline &F : Syntax->Functions) {
    // An inline function of C may be called here and have its code elsewhere.
    if (F.Probes.empty() || HaveCode.contains(F.Position) ||
        M.getNamedValue(F.Name))
      continue;
    const FileOutline &File = Syntax->Files[F.Position.Where.File];
    if (Work.Wanted.Select && !Work.Wanted.Select(F.Name, File.Path, File.Name))
      continue;
    FunctionDescription &Out = Work.Functions.emplace_back();
    Out.Name = F.Name;
    Out.Traits = FunctionDescription::Unused;
    if (F.IsLocal)
      Out.Traits |= FunctionDescription::Local;
    ProbeCounts Zeros;
    for (ProbeId Id : F.Probes)
      Zeros[Id] = {};
    describeSource(*Syntax, Zeros, *Work.Source, Out);
    countDecisions(Zeros, {}, Work);
  }
}

} // namespace profcc
