#include "instrument/mark/DecisionCounts.h"

#include "instrument/ir/FunctionFlow.h"
#include "instrument/ir/Marks.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace profcc {
namespace {

ArrayRef<ProbeSite> sitesOf(ProbeId Id, ArrayRef<ProbeSite> Sites) {
  auto Found = std::ranges::equal_range(Sites, Id, {}, &ProbeSite::Probe);
  return {Found.data(), Found.size()};
}

class DecisionCounter {
public:
  DecisionCounter(const DecisionOutline &Outlined, DecisionDescription &Out,
                  ArrayRef<ProbeSite> Sites, Instrumentation &Work)
      : Outlined(Outlined), Out(Out), Sites(Sites), Syntax(*Work.Wanted.Syntax),
        Expressions(Work.Expressions),
        CanSubtract(Work.Wanted.Kind == CounterKind::Count),
        Numbers(Out.Graph, Out.Constants) {
    for (std::uint32_t Condition = 0; Condition < Out.Graph.size(); ++Condition)
      if (Numbers.waysTo(Condition) != 0)
        Evaluated.push_back(Condition);
  }

  void run(const ProbeCounts &Counts) {
    Out.Reason = findObstacle();
    if (Out.Reason != Uncounted::No || Sites.empty())
      return;
    for (std::uint32_t Condition : Evaluated) {
      ProbeId Id = Outlined.Conditions[Condition].Probe;
      for (bool Value : {false, true})
        if (ends(Condition, Value))
          addVectors(Condition, Value, Counts.at(Id).Arms[Value ? 0 : 1]);
      for (const ProbeSite &Site : sitesOf(Id, Sites))
        addCode(Condition, Site);
    }
    assert(Out.Counts.size() == Numbers.vectorCount());
  }

private:
  bool ends(std::uint32_t Condition, bool Value) const {
    return Out.Graph.isOutcome(Numbers.edge(Condition, Value).To);
  }

  Uncounted findObstacle() const {
    if (Out.Graph.size() > MaxConditions)
      return Uncounted::TooManyConditions;
    if (Numbers.vectorCount() > MaxVectors)
      return Uncounted::TooManyVectors;
    std::uint64_t Joined = 0;
    for (std::uint32_t Condition : Evaluated) {
      ProbeId Id = Outlined.Conditions[Condition].Probe;
      if (Id == NoProbe ||
          any_of(sitesOf(Id, Sites), std::mem_fn(&ProbeSite::IsOmitted)))
        return Uncounted::UnseenCondition;
      if (std::uint64_t Ways = Numbers.waysTo(Condition); Ways > 1)
        Joined += Ways * (ends(Condition, false) + ends(Condition, true));
    }
    return !CanSubtract && Joined > MaxJoinedVectorsWithFlags
               ? Uncounted::TooManyForFlags
               : Uncounted::No;
  }

  bool usesIndex(std::uint32_t Condition) const {
    return CanSubtract && Numbers.waysTo(Condition) > 2;
  }

  /// Appends the counts of the vectors that end in one edge, which has the
  /// count Total.
  void addVectors(std::uint32_t Condition, bool Value, ExpressionId Total) {
    assert(Out.Counts.size() == Numbers.edge(Condition, Value).Offset);
    std::uint64_t Ways = Numbers.waysTo(Condition);
    if (Ways == 1)
      return Out.Counts.push_back(Total);
    ExpressionId Shortest = Out.Counts.emplace_back(Expressions.open());
    if (CanSubtract)
      Expressions.add(Shortest, Total);
    FirstCounters[Value] = Expressions.counterCount();
    for (std::uint64_t Way = 1; Way < Ways; ++Way) {
      ExpressionId Count = Out.Counts.emplace_back(Expressions.open());
      if (usesIndex(Condition))
        Expressions.addCounterTo(Count);
      if (CanSubtract)
        Expressions.add(Shortest, Count, /*Negative=*/true);
    }
  }

  bool needsCode(std::uint32_t Condition, bool Value) const {
    auto [To, Offset] = Numbers.edge(Condition, Value);
    if (Numbers.waysTo(Condition) > 1)
      return ends(Condition, Value) || Offset != 0;
    return !ends(Condition, Value) && Numbers.waysTo(To) > 1;
  }

  void addCode(std::uint32_t Condition, const ProbeSite &Site) {
    if (!needsCode(Condition, false) && !needsCode(Condition, true))
      return;
    bool Negated = Syntax.Branches[Syntax.Probes[Site.Probe].Subject].Negated;
    if (auto *Fixed = dyn_cast<ConstantInt>(Site.Tested)) {
      if (bool Value = Fixed->isOne() != Negated; needsCode(Condition, Value))
        addCodeOnEdge(Condition, Value, Site.Next);
      return;
    }
    BranchInst *Jump = branchOn(Condition, Site);
    for (bool Value : {false, true})
      if (needsCode(Condition, Value))
        addCodeOnEdge(Condition, Value,
                      insertionPointOnJump(Jump, Value == Negated));
  }

  /// The branch on the site's value. Where the code has none, as for c in
  /// `return (a || b) && c`, it gets one, which the shortest way can bypass.
  BranchInst *branchOn(std::uint32_t Condition, const ProbeSite &Site) {
    if (auto *Jump = dyn_cast<BranchInst>(Site.Next);
        Jump && Jump->isConditional() && Jump->getCondition() == Site.Tested &&
        Jump->getSuccessor(0) != Jump->getSuccessor(1))
      return Jump;
    Instruction *Before = Site.Next, *Then = nullptr, *Else = nullptr;
    if (CanSubtract && ends(Condition, false) && ends(Condition, true))
      Before = unlessShortest(Condition, Before);
    BasicBlock *Head = Before->getParent();
    SplitBlockAndInsertIfThenElse(Site.Tested, Before->getIterator(), &Then,
                                  &Else);
    return cast<BranchInst>(Head->getTerminator());
  }

  void addCodeOnEdge(std::uint32_t Condition, bool Value, Instruction *Before) {
    IRBuilder<> Builder(Before);
    std::uint64_t Offset = Numbers.edge(Condition, Value).Offset;
    std::uint64_t Ways = Numbers.waysTo(Condition);
    if (!ends(Condition, Value)) {
      llvm::Value *Way = Builder.getInt32(Offset);
      if (Ways > 1)
        Way = Builder.CreateAdd(currentWay(Before), Way);
      Builder.CreateStore(Way, variable(Before))->setNoSanitizeMetadata();
    } else if (!CanSubtract) {
      markEachWay(ArrayRef(Out.Counts).slice(Offset, Ways), Before);
    } else if (Before = unlessShortest(Condition, Before);
               usesIndex(Condition)) {
      insertIndexedUpdate({FirstCounters[Value], currentWay(Before)}, Before);
    } else {
      insertMark({Out.Counts[Offset + 1]}, Before);
    }
  }

  /// Returns the end of a new block, which runs for all ways but way 0.
  Instruction *unlessShortest(std::uint32_t Condition, Instruction *Before) {
    return SplitBlockAndInsertIfThen(
        IRBuilder<>(Before).CreateIsNotNull(currentWay(Before)), Before,
        /*Unreachable=*/false,
        usesIndex(Condition)
            ? MDBuilder(Before->getContext()).createUnlikelyBranchWeights()
            : nullptr);
  }

  /// Flags can be neither subtracted nor indexed.
  void markEachWay(ArrayRef<ExpressionId> Flags, Instruction *Before) {
    Value *Way = currentWay(Before);
    BasicBlock *Head = Before->getParent();
    BasicBlock *Rest = Head->splitBasicBlock(Before);
    Head->getTerminator()->eraseFromParent();
    IRBuilder<> Builder(Head);
    Builder.SetCurrentDebugLocation(Before->getDebugLoc());
    SwitchInst *Switch = Builder.CreateSwitch(Way, Rest, Flags.size());
    for (auto [Number, Flag] : enumerate(Flags)) {
      BasicBlock *Own = BasicBlock::Create(Head->getContext(), "way",
                                           Head->getParent(), Rest);
      Switch->addCase(Builder.getInt32(Number), Own);
      Builder.SetInsertPoint(Own);
      insertMark({Flag}, Builder.CreateBr(Rest));
    }
  }

  AllocaInst *variable(Instruction *User) {
    if (!Variable) {
      BasicBlock &Entry = User->getFunction()->getEntryBlock();
      IRBuilder<> Builder(&Entry, Entry.begin());
      Variable = Builder.CreateAlloca(Builder.getInt32Ty(), nullptr, "way");
    }
    return Variable;
  }

  Value *currentWay(Instruction *Before) {
    IRBuilder<> Builder(Before);
    LoadInst *Way = Builder.CreateLoad(Builder.getInt32Ty(), variable(Before));
    Way->setNoSanitizeMetadata();
    return Way;
  }

  const DecisionOutline &Outlined;
  DecisionDescription &Out;
  ArrayRef<ProbeSite> Sites;
  const Outline &Syntax;
  ExpressionTable &Expressions;
  bool CanSubtract;
  VectorNumbering Numbers;
  /// The conditions that are no constants, and that no constant skips.
  SmallVector<std::uint32_t, 8> Evaluated;
  /// For each value of the current condition, if it uses an index.
  std::array<std::uint32_t, 2> FirstCounters{};
  AllocaInst *Variable = nullptr;
};

DecisionDescription describeDecision(const DecisionOutline &Outlined,
                                     Instrumentation &Work) {
  DecisionDescription Out;
  Out.Function = Work.Functions.size() - 1;
  Out.Position = Outlined.Position;
  Out.Position.Where.File =
      Work.Source->indexOf(*Work.Wanted.Syntax, Outlined.Position.Where.File);
  Out.InAssert = Outlined.InAssert;
  Out.Text = Outlined.Text;
  for (const ConditionOutline &Condition : Outlined.Conditions)
    Out.Conditions.push_back({Condition.Line, Condition.Text});
  Out.Graph = Outlined.Graph;
  Out.Constants = Outlined.Constants;
  return Out;
}

} // namespace

void countDecisions(const ProbeCounts &Counts, ArrayRef<ProbeSite> Sites,
                    Instrumentation &Work) {
  const auto &ByFirstProbe = Work.Wanted.Syntax->Decisions;
  // Instances of a template can share the first conditions of a decision.
  auto IsElsewhere = [&](const ConditionOutline &Condition) {
    return Condition.Probe != NoProbe && !Counts.contains(Condition.Probe);
  };
  for (ProbeId Id : make_first_range(Counts))
    for (const DecisionOutline &Outlined :
         make_second_range(make_range(ByFirstProbe.equal_range(Id))))
      if (none_of(Outlined.Conditions, IsElsewhere)) {
        auto &Out =
            Work.Decisions.emplace_back(describeDecision(Outlined, Work));
        DecisionCounter(Outlined, Out, Sites, Work).run(Counts);
      }
}

} // namespace profcc
