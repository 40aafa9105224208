#include "reader/decisions/Independence.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace profcc {
namespace {

/// The conditions that decide a vector.
SmallVector<std::uint32_t, 8> decidersOf(const DecisionGraph &Graph,
                                         const TestVector &Values) {
  // Whether a node leads to the other outcome by skipped conditions alone.
  SmallVector<bool, 16> LeadsAway(Graph.size() + 2);
  LeadsAway[Graph.outcome(!Graph.outcomeOf(Values))] = true;
  SmallVector<std::uint32_t, 8> Deciders;
  for (std::uint32_t Node = Graph.size(); Node-- != 0;) {
    auto [IfFalse, IfTrue] = Graph.Next[Node];
    if (!LeadsAway[IfFalse] && !LeadsAway[IfTrue])
      continue;
    if (Values[Node] == NoValue)
      LeadsAway[Node] = true;
    else
      Deciders.push_back(Node);
  }
  return Deciders;
}

bool allows(const TestVector &Fixed, std::uint32_t Node, bool Value) {
  return Fixed[Node] != letterOf(!Value);
}

bool hasConstants(const TestVector &Constants) {
  return Constants.find_first_not_of(NoValue) != TestVector::npos;
}

/// Looks for two vectors that show one condition by unique cause.
class PairSearch {
public:
  /// Each vector must keep to the values that its Fixed has.
  PairSearch(const DecisionGraph &Graph, std::uint32_t Condition,
             const TestVector &FirstFixed, const TestVector &SecondFixed)
      : Graph(Graph), Condition(Condition), Fixed{&FirstFixed, &SecondFixed} {
    Pair.fill(TestVector(Graph.size(), NoValue));
  }

  std::optional<std::array<TestVector, 2>> run() {
    return goOn({0, 0}) ? std::optional(std::move(Pair)) : std::nullopt;
  }

private:
  using Nodes = std::array<std::uint32_t, 2>;

  /// The two go together as far as the condition, part there, and must never
  /// meet again. The one that is behind takes the next step.
  bool goOn(Nodes At) {
    std::uint32_t Node = std::min(At[0], At[1]);
    if (Node > Condition && (At[0] == At[1] || Pair[0][Condition] == NoValue))
      return false;
    if (Graph.isOutcome(Node))
      return true;
    if (!Tried.insert({At[0], At[1]}).second)
      return false;
    return step(At, Node, true) || step(At, Node, false);
  }

  bool step(Nodes At, std::uint32_t Node, bool Value) {
    bool IsAllowed = true;
    for (unsigned Side : {0, 1}) {
      if (At[Side] != Node)
        continue;
      bool Own = Value != (Side == 1 && Node == Condition);
      IsAllowed &= allows(*Fixed[Side], Node, Own);
      Pair[Side][Node] = letterOf(Own);
      At[Side] = Graph.Next[Node][Own];
    }
    if (IsAllowed && goOn(At))
      return true;
    Pair[0][Node] = Pair[1][Node] = NoValue;
    return false;
  }

  const DecisionGraph &Graph;
  std::uint32_t Condition;
  std::array<const TestVector *, 2> Fixed;
  std::array<TestVector, 2> Pair;
  SmallDenseSet<std::pair<std::uint32_t, std::uint32_t>, 16> Tried;
};

/// What a set of vectors shows.
class Evidence {
public:
  Evidence(const DecisionGraph &Graph, ArrayRef<TestVector> Ran)
      : Graph(Graph), Conditions(Graph.size()) {
    for (const TestVector &Values : Ran)
      add(Values);
  }

  void add(const TestVector &Values) {
    std::uint32_t Index = Vectors.size();
    Vectors.push_back(Values);
    for (std::uint32_t Node : decidersOf(Graph, Values)) {
      OfCondition &Known = Conditions[Node];
      Known.DecidedAs[Values[Node] == 'T'] = true;
      if (Known.Pair)
        continue;
      Known.Decided.push_back(Index);
      std::uint32_t Earlier =
          ByStart.try_emplace(StringRef(Values).take_front(Node), Index)
              .first->second;
      if (Vectors[Earlier][Node] != Values[Node])
        Known.Pair = {Earlier, Index};
    }
  }

  struct OfCondition {
    std::array<bool, 2> DecidedAs{};
    /// Indices into Vectors: of those that it decided until it had a pair, and
    /// of the pair that shows it by unique cause.
    std::vector<std::uint32_t> Decided;
    std::optional<std::array<std::uint32_t, 2>> Pair;
  };

  const DecisionGraph &Graph;
  std::vector<TestVector> Vectors;
  std::vector<OfCondition> Conditions;

private:
  /// From the values before a condition to a vector that it decided.
  StringMap<std::uint32_t> ByStart;
};

/// The one or two vectors that Known lacks to show the condition.
SmallVector<TestVector, 2> completePair(const Evidence &Known,
                                        std::uint32_t Condition,
                                        ArrayRef<TestVector> Constants) {
  for (std::uint32_t Index : Known.Conditions[Condition].Decided)
    for (const TestVector &Form : Constants)
      if (Form[Condition] == NoValue)
        if (auto Pair =
                PairSearch(Known.Graph, Condition, Known.Vectors[Index], Form)
                    .run())
          return {(*Pair)[1]};
  for (const TestVector &Form : Constants)
    if (auto Pair = PairSearch(Known.Graph, Condition, Form, Form).run())
      return {(*Pair)[0], (*Pair)[1]};
  return {};
}

} // namespace

std::vector<ConditionVerdict> judgeConditions(const DecisionGraph &Graph,
                                              ArrayRef<TestVector> Constants,
                                              ArrayRef<TestVector> Ran) {
  Evidence Shown(Graph, Ran);
  std::vector<ConditionVerdict> Verdicts;
  for (auto [Node, Known] : enumerate(Shown.Conditions)) {
    auto CanDecideIn = [&, Node = Node](const TestVector &Form) {
      return !hasConstants(Form) || PairSearch(Graph, Node, Form, Form).run();
    };
    Verdicts.push_back({.CanDecide = any_of(Constants, CanDecideIn),
                        .ByUniqueCause = Known.Pair.has_value(),
                        .DecidedAs = Known.DecidedAs});
  }
  return Verdicts;
}

std::vector<NeededVector> findNeeded(const DecisionGraph &Graph,
                                     ArrayRef<TestVector> Constants,
                                     ArrayRef<TestVector> Ran,
                                     ArrayRef<std::uint32_t> Wanted) {
  Evidence Known(Graph, Ran);
  std::vector<NeededVector> Needed;
  for (std::vector<std::uint32_t> Left = Wanted; !Left.empty();) {
    // One that has half of its pair comes first: its other half may serve more.
    auto Next = std::ranges::min_element(Left, {}, [&](std::uint32_t Node) {
      return Known.Conditions[Node].Decided.empty();
    });
    std::uint32_t Condition = *Next;
    Left.erase(Next);
    const auto &Pair = Known.Conditions[Condition].Pair;
    if (!Pair)
      for (const TestVector &Values :
           completePair(Known, Condition, Constants)) {
        Known.add(Values);
        Needed.push_back({Values, {}});
      }
    if (Pair)
      for (std::uint32_t Index : *Pair)
        if (Index >= Ran.size())
          Needed[Index - Ran.size()].Shows.push_back(Condition);
  }
  return Needed;
}

} // namespace profcc
