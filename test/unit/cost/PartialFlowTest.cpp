#include "instrument/cost/PartialFlow.h"
#include "test/unit/Catch.h"

using namespace profcc;

namespace {

/// Lets each expression stand for its own number.
long valueOf(const WeightedSum &Sum) {
  double Total = 0;
  for (auto [Id, Weight] : Sum.Parts)
    Total += Id * Weight;
  return std::lround(Total);
}

/// Block 0 runs 100 times, and goes by way of 1 or 2 to 3.
PartialFlow diamond(ExpressionTable &Expressions) {
  PartialFlow Flow(4, Expressions);
  Flow.addJump(0, 1, 0.75);
  Flow.addJump(0, 2, 0.25);
  Flow.addJump(1, 3, 1);
  Flow.addJump(2, 3, 1);
  Flow.addEquation({{0}}, WeightedSum(100));
  return Flow;
}

} // namespace

TEST_CASE("one known arm settles the other, whatever the guess") {
  ExpressionTable Expressions;
  PartialFlow Flow = diamond(Expressions);
  Flow.addEquation({{1}}, WeightedSum(7));
  Flow.complete();
  CHECK(valueOf(Flow.countOf(2)) == 93);
  CHECK(valueOf(Flow.countOf(3)) == 100);
}

TEST_CASE("the guess divides what nothing else does") {
  ExpressionTable Expressions;
  PartialFlow Flow = diamond(Expressions);
  Flow.complete();
  CHECK(valueOf(Flow.countOf(0, 1)) == 75);
  CHECK(valueOf(Flow.countOf(2)) == 25);
  CHECK(valueOf(Flow.countOf(3)) == 100);
}

TEST_CASE("a loop repeats as often as its header says, and else never") {
  for (bool IsKnown : {true, false}) {
    ExpressionTable Expressions;
    PartialFlow Flow(3, Expressions);
    Flow.addJump(0, 1, 1);
    Flow.addJump(1, 1, 0.9);
    Flow.addJump(1, 2, 0.1);
    Flow.addEquation({{0}}, WeightedSum(2));
    if (IsKnown)
      Flow.addEquation({{1}}, WeightedSum(50));
    Flow.complete();
    CHECK(valueOf(Flow.countOf(1, 1)) == (IsKnown ? 48 : 0));
    CHECK(valueOf(Flow.countOf(2)) == 2);
  }
}

TEST_CASE("the copies of a block make up its count between them") {
  ExpressionTable Expressions;
  PartialFlow Flow(5, Expressions);
  // The arm of one branch was copied into the next branch, as blocks 1 and 3.
  for (auto [From, To] : {std::pair(0, 1), {0, 2}, {2, 3}, {2, 4}})
    Flow.addJump(From, To, 0.5);
  Flow.addEquation({{1}, {3}}, WeightedSum(30));
  Flow.addEquation({{0}}, WeightedSum(100));
  Flow.addEquation({{2}}, WeightedSum(90));
  Flow.complete();
  CHECK(valueOf(Flow.countOf(3)) == 20);
  CHECK(valueOf(Flow.countOf(4)) == 70);
}

TEST_CASE("a loop with a fixed trip count runs that often for each entry") {
  ExpressionTable Expressions;
  PartialFlow Flow(3, Expressions);
  for (auto [From, To] : {std::pair(0, 1), {1, 1}, {1, 2}})
    Flow.addJump(From, To, 0.5);
  Flow.addEquation({{0}}, WeightedSum(3));
  Flow.setTrips(1, 31);
  Flow.complete();
  CHECK(valueOf(Flow.countOf(1)) == 93);
  CHECK(valueOf(Flow.countOf(2)) == 3);
}

TEST_CASE("a jump between two guessed branches is not guessed") {
  ExpressionTable Expressions;
  PartialFlow Flow(6, Expressions);
  // Block 0 leaves the function by 1, or goes on to a diamond that ends in 5.
  for (auto [From, To] :
       {std::pair(0, 1), {0, 2}, {2, 3}, {2, 4}, {3, 5}, {4, 5}})
    Flow.addJump(From, To, From < 3 ? 0.5 : 1);
  Flow.addEquation({{0}}, WeightedSum(100));
  Flow.addEquation({{5}}, WeightedSum(98));
  Flow.complete();
  CHECK(valueOf(Flow.countOf(1)) == 2);
  CHECK(valueOf(Flow.countOf(2)) == 98);
}
