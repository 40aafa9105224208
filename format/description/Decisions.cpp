#include "format/description/Decisions.h"

#include "format/description/Bytes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace profcc {
namespace {

/// A condition's constant value, by the number that encodes it.
constexpr StringLiteral ConstantLetters = "-FT";

void readConditions(ByteReader &In, DecisionDescription &Decision) {
  std::uint32_t Count = In.length(5, "the number of conditions");
  std::uint32_t LastLine = Decision.Position.Where.Line;
  if (Count < 2)
    In.fail("a decision has fewer than two conditions");
  for (std::uint32_t Index = 0; Index < Count && !In.failed(); ++Index) {
    Decision.Conditions.push_back(
        {In.step(LastLine, 1ULL << 32, "a line"),
         toStringRef(In.sized("the length of a condition"))});
    Decision.Constants +=
        ConstantLetters[In.below(ConstantLetters.size(), "a constant")];
    for (std::uint32_t &Next : Decision.Graph.Next.emplace_back())
      Next = Index + 1 + In.below(Count + 1 - Index, "a condition's successor");
  }
}

bool hasFittingCounts(const DecisionDescription &Decision) {
  if (Decision.Reason != Uncounted::No)
    return Decision.Counts.empty();
  return Decision.Graph.size() <= MaxConditions &&
         (Decision.Counts.empty() ||
          Decision.Counts.size() ==
              VectorNumbering(Decision.Graph, Decision.Constants)
                  .vectorCount());
}

} // namespace

bool DecisionGraph::outcomeOf(const TestVector &Values) const {
  std::uint32_t Node = 0;
  while (!isOutcome(Node))
    Node = Next[Node][Values[Node] == 'T'];
  return Node == outcome(true);
}

VectorNumbering::VectorNumbering(const DecisionGraph &Graph,
                                 const TestVector &Constants)
    : Graph(Graph), Constants(Constants), Ways(Graph.size()),
      Edges(Graph.size()) {
  assert(Constants.size() == Graph.size() && "each condition has a letter");
  if (std::uint32_t First = pastConstants(0); !Graph.isOutcome(First))
    Ways[First] = 1;
  for (std::uint32_t From = 0; From < Graph.size(); ++From) {
    if (Ways[From] == 0)
      continue;
    for (bool Value : {false, true}) {
      std::uint32_t To = pastConstants(Graph.Next[From][Value]);
      std::uint64_t &Arrivals = Graph.isOutcome(To) ? Vectors : Ways[To];
      Edges[From][Value] = {To, Arrivals};
      Arrivals = SaturatingAdd(Arrivals, Ways[From]);
    }
  }
}

std::uint32_t VectorNumbering::pastConstants(std::uint32_t Node) const {
  while (!Graph.isOutcome(Node) && Constants[Node] != NoValue)
    Node = Graph.Next[Node][Constants[Node] == 'T'];
  return Node;
}

TestVector VectorNumbering::vector(std::uint64_t Number) const {
  assert(Number < Vectors && "there is no such vector");
  // Goes backwards, each time by the edge whose range of numbers holds Number.
  TestVector Chosen = Constants;
  std::uint32_t Reached = Graph.size();
  for (std::uint32_t From = Graph.size(); From-- != 0;)
    for (bool Value : {false, true})
      if (auto [To, Offset] = Edges[From][Value];
          std::min(To, Graph.size()) == Reached &&
          Number - Offset < Ways[From]) {
        Chosen[From] = letterOf(Value);
        Number -= Offset;
        Reached = From;
      }

  // Leaves out the constants that are not on the way.
  TestVector Values(Graph.size(), NoValue);
  for (std::uint32_t Node = 0; !Graph.isOutcome(Node);
       Node = Graph.Next[Node][Chosen[Node] == 'T'])
    Values[Node] = Chosen[Node];
  return Values;
}

std::vector<std::uint8_t>
encodeDecisions(ArrayRef<DecisionDescription> Decisions) {
  ByteWriter Out;
  std::uint32_t LastFunction = 0, LastLine = 0, LastValue = 0;
  Out.number(Decisions.size());
  for (const DecisionDescription &Decision : Decisions) {
    Out.step(Decision.Function, LastFunction);
    Out.number(Decision.Position.Where.File);
    Out.step(Decision.Position.Where.Line, LastLine);
    Out.number(Decision.Position.Column);
    Out.number(Decision.Position.Ordinal);
    Out.number(Decision.InAssert);
    Out.sized(arrayRefFromStringRef(Decision.Text));
    Out.number(Decision.Conditions.size());
    std::uint32_t LineBefore = LastLine;
    for (auto [Index, Condition] : enumerate(Decision.Conditions)) {
      Out.step(Condition.Line, LineBefore);
      Out.sized(arrayRefFromStringRef(Condition.Text));
      Out.number(ConstantLetters.find(Decision.Constants[Index]));
      for (std::uint32_t Next : Decision.Graph.Next[Index])
        Out.number(Next - Index - 1);
    }
    Out.number(static_cast<unsigned>(Decision.Reason));
    Out.number(Decision.Counts.size());
    for (ValueId Count : Decision.Counts)
      Out.step(Count, LastValue);
  }
  return std::move(Out.Bytes);
}

Expected<std::vector<DecisionDescription>>
decodeDecisions(const ModuleDescription &Module) {
  std::vector<DecisionDescription> Decisions;
  auto Part = Module.Parts.find(PartKind::Decisions);
  if (Part == Module.Parts.end())
    return Decisions;
  ByteReader In(Part->second);
  std::uint32_t LastFunction = 0, LastLine = 0, LastValue = 0;
  for (auto Left = In.length(20, "the number of decisions");
       Left && !In.failed(); --Left) {
    DecisionDescription &Decision = Decisions.emplace_back();
    Decision.Function = In.step(LastFunction, 1ULL << 32, "a function");
    std::uint32_t File = In.below(Module.Files.size(), "a file index");
    Decision.Position = {{File, In.step(LastLine, 1ULL << 32, "a line")},
                         In.number("a column"),
                         In.number("an ordinal")};
    Decision.InAssert = In.below(2, "whether a decision asserts");
    Decision.Text = toStringRef(In.sized("the length of a decision"));
    readConditions(In, Decision);
    Decision.Reason = static_cast<Uncounted>(
        In.below(static_cast<unsigned>(Uncounted::Last) + 1, "a reason"));
    Decision.Counts.resize(In.length(1, "the number of vectors"));
    for (ValueId &Count : Decision.Counts)
      Count = In.step(LastValue, Module.valueCount(), "a counter or sum");
    if (!In.failed() && !hasFittingCounts(Decision))
      In.fail("a decision does not have one count for each vector");
  }
  if (In.failed())
    return In.error("its decisions: ");
  return Decisions;
}

} // namespace profcc
