#include "reader/load/Values.h"
#include "test/unit/Catch.h"

using namespace profcc;

/// The last of the sums, whose terms number the counters from 1.
static SolvedValue solve(std::vector<std::uint64_t> Counters,
                         std::vector<std::vector<Term>> Sums) {
  ModuleDescription Module;
  Module.CounterCount = Counters.size();
  for (const std::vector<Term> &Sum : Sums)
    Module.Sums.add(Sum);
  return solveValues(Module, Counters).back();
}

TEST_CASE("a sum may pass below zero or above 64 bits on its way") {
  SolvedValue Low = solve({2, 5, 7}, {{{1}, {2, true}}, {{4}, {3}}});
  CHECK(Low.Count == 4);
  CHECK_FALSE((Low.Doubts & Negative));

  SolvedValue High = solve({UINT64_MAX - 1}, {{{1}, {1}}, {{2}, {1, true}}});
  CHECK(High.Count == UINT64_MAX - 1);
  CHECK_FALSE((High.Doubts & Saturated));
}

TEST_CASE("what follows from a saturated counter is never too high") {
  SolvedValue Less = solve({UINT64_MAX, 5}, {{{1}, {2, true}}});
  CHECK(Less.Count == UINT64_MAX - 5);
  CHECK((Less.Doubts & Saturated));

  SolvedValue Unknown = solve({UINT64_MAX, 5}, {{{2}, {1}, {1, true}}});
  CHECK(Unknown.Count == 0);
  CHECK((Unknown.Doubts & Saturated));
}

TEST_CASE("sums that keep doubling do not wrap") {
  std::vector<std::vector<Term>> Sums;
  for (ValueId Last = 1; Last < 300; ++Last)
    Sums.push_back({{Last}, {Last}});
  SolvedValue Huge = solve({3}, Sums);
  CHECK(Huge.Count == UINT64_MAX);
  CHECK((Huge.Doubts & Saturated));
}
