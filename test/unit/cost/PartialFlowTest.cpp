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
PartialFlow diamond() {
  PartialFlow Flow(4);
  Flow.addJump(0, 1, 0.75);
  Flow.addJump(0, 2, 0.25);
  Flow.addJump(1, 3, 1);
  Flow.addJump(2, 3, 1);
  Flow.setCount(0, WeightedSum(100));
  return Flow;
}

} // namespace

TEST_CASE("one known arm settles the other, whatever the guess") {
  PartialFlow Flow = diamond();
  Flow.setCount(1, WeightedSum(7));
  Flow.complete();
  CHECK(valueOf(Flow.countOf(2)) == 93);
  CHECK(valueOf(Flow.countOf(3)) == 100);
}

TEST_CASE("the guess divides what nothing else does") {
  PartialFlow Flow = diamond();
  Flow.complete();
  CHECK(valueOf(Flow.countOf(0, 1)) == 75);
  CHECK(valueOf(Flow.countOf(2)) == 25);
  CHECK(valueOf(Flow.countOf(3)) == 100);
}

TEST_CASE("a loop repeats as often as its header says, and else never") {
  for (bool IsKnown : {true, false}) {
    PartialFlow Flow(3);
    Flow.addJump(0, 1, 1);
    Flow.addJump(1, 1, 0.9);
    Flow.addJump(1, 2, 0.1);
    Flow.setCount(0, WeightedSum(2));
    if (IsKnown)
      Flow.setCount(1, WeightedSum(50));
    Flow.complete();
    CHECK(valueOf(Flow.countOf(1, 1)) == (IsKnown ? 48 : 0));
    CHECK(valueOf(Flow.countOf(2)) == 2);
  }
}
