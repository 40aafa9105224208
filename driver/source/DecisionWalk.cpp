// The part of BodyWalker that deals with && and ||.

#include "driver/source/BodyWalker.h"
#include "driver/source/Conditions.h"

#include "clang/AST/Expr.h"

using namespace clang;

namespace profcc {

/// Walks an operator that is no operand of another, and lists its decision.
BodyWalker::Truth BodyWalker::decision(BinaryOperator &E, Use How) {
  // The probes change the ranges of what holds them.
  SourceRange Written = E.getSourceRange();
  Truth Value = logicalOperator(E, How);
  // One in a default argument is met at every call.
  if (!isListed(E.getOperatorLoc()) ||
      (Rewrites && !Shared.ListedDecisions.insert(&E).second))
    return Value;

  DecisionOutline Listed;
  Listed.Text = Where.textOf(Written);
  Listed.Position = Where.positionOf(Written.getBegin());
  Listed.Position.Ordinal =
      uniquePosition(E.getOperatorLoc(), "decision " + Listed.Text).Ordinal;
  Listed.InAssert = InAssert;

  // A condition leads to those on its right, so they are added first. Until all
  // are there, nodes are numbered from the end: true, false, the last one...
  linkOperands(E, {1, 0}, Listed);
  std::ranges::reverse(Listed.Conditions);
  std::ranges::reverse(Listed.Constants);
  std::ranges::reverse(Listed.Graph.Next);
  for (Successors &Next : Listed.Graph.Next)
    for (std::uint32_t &Node : Next)
      Node = Listed.Graph.outcome(true) - Node;

  auto First = llvm::find_if(Listed.Conditions, [](const auto &Condition) {
    return Condition.Probe != NoProbe;
  });
  if (First != Listed.Conditions.end())
    Out.Decisions.emplace(ProbeId{First->Probe}, std::move(Listed));
  return Value;
}

BodyWalker::Truth BodyWalker::logicalOperator(BinaryOperator &E, Use How) {
  Truth Left = operand(*E.child_begin(), E, Use::Jumps);
  if (Left == (E.getOpcode() == BO_LOr))
    return Left;
  Truth Right = operand(*std::next(E.child_begin()), E, How);
  return Left ? Right : std::nullopt;
}

BodyWalker::Truth BodyWalker::operand(Stmt *&Node, BinaryOperator &Of,
                                      Use How) {
  bool Negated = false;
  BinaryOperator *Inner = groupIn(Node, Of, Negated);
  if (!Inner)
    return condition(Node, Of.getOperatorLoc(), How);
  Truth Value = logicalOperator(*Inner, How);
  return Value ? Truth(*Value != Negated) : Value;
}

/// The operator that the operand Node consists of, if that belongs to the same
/// decision as Of. One that a system header's macro writes does not.
BinaryOperator *BodyWalker::groupIn(Stmt *&Node, BinaryOperator &Of,
                                    bool &Negated) const {
  BinaryOperator *Inner = asLogicalOperator(coreOf(Node, Negated));
  return Inner && isListed(Inner->getOperatorLoc()) ==
                      isListed(Of.getOperatorLoc())
             ? Inner
             : nullptr;
}

/// Adds the conditions of E, whose false and true lead to Next. Returns the
/// number of the leftmost.
std::uint32_t BodyWalker::linkOperands(BinaryOperator &E, Successors Next,
                                       DecisionOutline &Listed) {
  auto Link = [&](Stmt *&Node, Successors To) -> std::uint32_t {
    bool Negated = false;
    if (BinaryOperator *Inner = groupIn(Node, E, Negated))
      return linkOperands(*Inner, {To[Negated], To[!Negated]}, Listed);
    addCondition(Node, Listed);
    Listed.Graph.Next.push_back(To);
    return Listed.Graph.size() + 1;
  };
  std::uint32_t Right = Link(*std::next(E.child_begin()), Next);
  Next[E.getOpcode() == BO_LAnd] = Right;
  return Link(*E.child_begin(), Next);
}

void BodyWalker::addCondition(Stmt *&Node, DecisionOutline &Listed) {
  ConditionOutline &Condition = Listed.Conditions.emplace_back();
  SourceLine Line;
  Truth Constant;
  bool Negated = false;
  Stmt *Core = coreOf(Node, Negated);
  // An instance may skip a node for which its template has a probe.
  if (auto Known = Shared.ProbeOfCondition.find(Core);
      Known != Shared.ProbeOfCondition.end() &&
      (!Rewrites || Nodes.isOwn(Core))) {
    Condition.Probe = Known->second;
    const BranchOutline &Branch =
        Out.Branches[Out.Probes[Condition.Probe].Subject];
    Condition.Text = Branch.Text;
    Line = Branch.Position.Where;
  } else {
    Condition.Text = Where.textOf(Node->getSourceRange());
    Line = Where.lineOf(Node->getBeginLoc());
    Constant = fold(*cast<Expr>(Node));
  }
  SourceLine Start = Listed.Position.Where;
  Condition.Line = Line.File == Start.File ? Line.Line : Start.Line;
  Listed.Constants += Constant ? letterOf(*Constant) : NoValue;
}

} // namespace profcc
