// Checks the numbering of vectors and MC/DC against their definitions, which
// are tried by brute force on random expressions.

#include "reader/decisions/Independence.h"

#include "test/unit/Catch.h"

#include "llvm/ADT/STLExtras.h"

#include <random>
#include <set>

using namespace profcc;

namespace {

/// The conditions from First to before End, joined by && and || and !.
struct Formula {
  std::uint32_t First, End;
  bool IsAnd = false, IsNegated = false;
  std::vector<Formula> Operands;

  Formula(std::uint32_t First, std::uint32_t End, std::mt19937 &Random)
      : First(First), End(End) {
    if (End - First == 1)
      return;
    IsAnd = Random() % 2;
    IsNegated = Random() % 4 == 0;
    std::uint32_t Middle = First + 1 + Random() % (End - First - 1);
    Operands.emplace_back(First, Middle, Random);
    Operands.emplace_back(Middle, End, Random);
  }

  /// Evaluates as C does, and writes down what it looked at.
  bool evaluate(unsigned Bits, TestVector &Seen) const {
    if (Operands.empty())
      return (Seen[First] = letterOf(Bits >> First & 1)) == 'T';
    bool Value = Operands[0].evaluate(Bits, Seen);
    return (Value == IsAnd ? Operands[1].evaluate(Bits, Seen) : Value) !=
           IsNegated;
  }

  void link(std::array<std::uint32_t, 2> Next, DecisionGraph &Graph) const {
    if (IsNegated)
      std::swap(Next[0], Next[1]);
    if (Operands.empty()) {
      Graph.Next[First] = Next;
      return;
    }
    Operands[1].link(Next, Graph);
    Next[IsAnd] = Operands[1].First;
    Operands[0].link(Next, Graph);
  }
};

using Outcomes = std::map<TestVector, bool>;

bool differOnlyIn(std::uint32_t Condition, const TestVector &A,
                  const TestVector &B) {
  for (std::uint32_t I = 0; I < A.size(); ++I)
    if ((A[I] != NoValue && B[I] != NoValue && A[I] != B[I]) !=
        (I == Condition))
      return false;
  return true;
}

/// The values that Condition has in those of Some that have a partner in
/// Others.
std::set<char> pairedValues(std::uint32_t Condition, const Outcomes &Some,
                            const Outcomes &Others) {
  std::set<char> Values;
  for (const auto &[A, OutcomeOfA] : Some)
    for (const auto &[B, OutcomeOfB] : Others)
      if (OutcomeOfA != OutcomeOfB && differOnlyIn(Condition, A, B))
        Values.insert(A[Condition]);
  return Values;
}

struct RandomDecision {
  DecisionGraph Graph;
  TestVector Constants;
  Outcomes All, Possible, Ran; ///< All ignores the constants.
  std::vector<std::uint32_t> Conditions;

  RandomDecision(std::mt19937 &Random, bool HasConstants) {
    std::uint32_t Size = 2 + Random() % 7;
    Formula Whole(0, Size, Random);
    Graph.Next.resize(Size);
    Whole.link({Graph.outcome(false), Graph.outcome(true)}, Graph);
    unsigned Fixed = HasConstants ? Random() & ~1U : 0;
    if (HasConstants)
      Fixed &= Random(); // Leaves about a quarter of them constant.
    unsigned Values = Random(), Share = Random() % 100;
    for (std::uint32_t I = 0; I < Size; ++I) {
      Constants += Fixed >> I & 1 ? letterOf(Values >> I & 1) : NoValue;
      Conditions.push_back(I);
    }
    for (unsigned Bits = 0; Bits < 1U << Size; ++Bits) {
      TestVector Seen(Size, NoValue);
      bool Outcome = Whole.evaluate(Bits, Seen);
      All[Seen] = Outcome;
      if (((Bits ^ Values) & Fixed & ((1U << Size) - 1)) == 0)
        Possible[Seen] = Outcome;
    }
    for (const auto &Each : Possible)
      if (Random() % 100 < Share)
        Ran.insert(Each);
  }

  std::vector<TestVector> ran() const {
    auto Vectors = llvm::make_first_range(Ran);
    return {Vectors.begin(), Vectors.end()};
  }
};

constexpr unsigned Rounds = 1500;

} // namespace

TEST_CASE("each possible vector has one number, the sum of its offsets") {
  std::mt19937 Random(1);
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    RandomDecision D(Random, Round % 2);
    VectorNumbering Numbers(D.Graph, D.Constants);
    REQUIRE(Numbers.vectorCount() == D.Possible.size());
    for (const auto &[Values, Outcome] : D.Possible) {
      std::uint64_t Sum = 0;
      for (std::uint32_t I : D.Conditions)
        if (Values[I] != NoValue && D.Constants[I] == NoValue)
          Sum += Numbers.edge(I, Values[I] == 'T').Offset;
      REQUIRE(Numbers.vector(Sum) == Values);
      REQUIRE(D.Graph.outcomeOf(Values) == Outcome);
    }
  }
}

TEST_CASE("the verdicts are those of the definitions") {
  std::mt19937 Random(2);
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    RandomDecision D(Random, Round % 2);
    auto Verdicts = judgeConditions(D.Graph, D.Constants, D.ran());
    for (std::uint32_t I : D.Conditions) {
      CAPTURE(Round, I);
      REQUIRE(Verdicts[I].ByUniqueCause ==
              !pairedValues(I, D.Ran, D.Ran).empty());
      REQUIRE(Verdicts[I].byMasking() ==
              (pairedValues(I, D.Ran, D.All).size() == 2));
      REQUIRE(Verdicts[I].CanDecide ==
              !pairedValues(I, D.Possible, D.Possible).empty());
    }
  }
}

TEST_CASE("the needed vectors are possible, new and enough") {
  std::mt19937 Random(3);
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    RandomDecision D(Random, Round % 2);
    CAPTURE(Round);
    for (const NeededVector &Needed :
         findNeeded(D.Graph, D.Constants, D.ran(), D.Conditions)) {
      REQUIRE(D.Possible.contains(Needed.Values));
      REQUIRE(D.Ran.insert(*D.Possible.find(Needed.Values)).second);
      REQUIRE(!Needed.Shows.empty());
    }
    for (std::uint32_t I : D.Conditions)
      REQUIRE(pairedValues(I, D.Ran, D.Ran) ==
              pairedValues(I, D.Possible, D.Possible));
    if (Round % 2 == 0)
      REQUIRE(findNeeded(D.Graph, D.Constants, {}, D.Conditions).size() ==
              D.Graph.size() + 1);
  }
}
