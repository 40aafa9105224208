#include "format/description/Costs.h"
#include "test/unit/Catch.h"

using namespace profcc;

namespace {

struct SampleCosts {
  SampleCosts() {
    Module.Files.resize(2);
    Module.CounterCount = 3;
    CodeLocation Main{0, {0, 7}}, Helper{1, {1, 2}};
    Costs.IsEstimate = false;
    Costs.Stretches = {
        {{{1, 1024}, {3, -4096}}, {{{Main, Main}, 6}, {{Helper, Main}, 4}}}};
    Costs.Calls = {{{Helper, Main}, "memset", 2, SizeKind::Summed, 3}};
    Part = encodeCosts(Costs);
  }

  std::string faultWith(std::size_t FunctionCount) const {
    return toString(decodeCosts(Part, Module, FunctionCount).takeError());
  }

  ModuleDescription Module;
  CostDescription Costs;
  std::vector<std::uint8_t> Part;
};

} // namespace

TEST_CASE("costs are read as they were written") {
  SampleCosts Written;
  CostDescription Read = cantFail(decodeCosts(Written.Part, Written.Module, 2));
  REQUIRE(Read.Stretches.size() == 1);
  CHECK(Read.Stretches[0].Executions == Written.Costs.Stretches[0].Executions);
  CHECK(Read.Calls.at(0).From == Written.Costs.Calls[0].From);
  CHECK(encodeCosts(Read) == Written.Part);
}

TEST_CASE("costs that name what the module lacks are refused") {
  SampleCosts Written;
  CHECK(Written.faultWith(1) ==
        "costs: a function 1 is out of range (must be below 1)");
  Written.Module.CounterCount = 2;
  CHECK(Written.faultWith(2) ==
        "costs: a value 3 is out of range (must be below 3)");
}

TEST_CASE("costs that are cut short anywhere are refused") {
  for (SampleCosts Written; !Written.Part.empty();) {
    Written.Part.pop_back();
    CHECK(!Written.faultWith(2).empty());
  }
}
