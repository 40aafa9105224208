#include "reader/calls/InclusiveCost.h"

#include "test/unit/Catch.h"

#include <random>

using namespace profcc;

namespace {

/// A call graph whose functions are known by their numbers.
struct Calls {
  explicit Calls(std::vector<std::uint64_t> Costs) {
    for (std::uint64_t Cost : Costs)
      M.Functions.emplace_back().Work = Cost;
  }
  Calls &enter(FunctionId Id, std::uint64_t Count = 1) {
    M.Functions[Id].Entries += Count;
    return *this;
  }
  Calls &call(FunctionId From, FunctionId To, std::uint64_t Count) {
    Call &Site = M.Functions[From].Calls.emplace_back();
    Site.Target = To;
    Site.Count = Count;
    return enter(To, Count);
  }
  std::vector<std::uint64_t> inclusive() const {
    InclusiveCost Costs(M, Measure::Work);
    std::vector<std::uint64_t> Each;
    for (const Function &F : M.Functions)
      Each.push_back(Costs.ofFunction(F));
    return Each;
  }

  Model M;
};

using Costs = std::vector<std::uint64_t>;

} // namespace

TEST_CASE("callers share a callee's cost by their calls") {
  Calls G({1, 10, 20, 400});
  G.enter(0).call(0, 1, 1).call(0, 2, 1).call(1, 3, 3).call(2, 3, 1);
  CHECK(G.inclusive() == Costs{431, 310, 120, 400});
}

TEST_CASE("calls from outside keep their share from the counted callers") {
  Calls G({1, 400});
  G.enter(0).call(0, 1, 1).enter(1, 3);
  CHECK(G.inclusive() == Costs{101, 400});
}

TEST_CASE("the function that enters a cycle has the cost of all of it") {
  enum { Main, Array, Value };
  Calls G({1, 200, 30});
  G.enter(Main).call(Main, Value, 1).call(Value, Array, 10);
  G.call(Array, Value, 1000).call(Value, Value, 5);
  CHECK(G.inclusive() == Costs{231, 200, 230});
}

TEST_CASE("a rare way back does not turn a cycle upside down") {
  enum { Main, Allocate, Execute };
  Calls G({0, 1000, 50});
  G.enter(Main).call(Main, Allocate, 100).call(Main, Execute, 1);
  G.call(Execute, Allocate, 900).call(Allocate, Execute, 5);
  CHECK(G.inclusive() == Costs{1050, 1000, 950});
}

TEST_CASE("every cost reaches the outside once, whatever the graph") {
  std::mt19937 Random(1);
  for (int Round = 0; Round < 200; ++Round) {
    constexpr FunctionId Size = 12;
    Calls G(Costs(Size, 1009));
    for (int Left = Random() % 3; Left > 0; --Left)
      G.enter(Random() % Size);
    for (int Left = Random() % 40; Left > 0; --Left) {
      FunctionId From = Random() % Size, To = Random() % Size;
      G.call(From, To, 1U << (Random() % 12));
    }

    InclusiveCost Inclusive(G.M, Measure::Work);
    std::uint64_t Total = 0;
    for (const Function &F : G.M.Functions)
      Total += Inclusive.fromOutside(F);
    CHECK(Total == Size * 1009);
  }
}
