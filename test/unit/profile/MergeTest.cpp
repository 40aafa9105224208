#include "reader/profile/Merge.h"
#include "reader/profile/Profile.h"
#include "test/unit/Catch.h"
#include "test/unit/profile/Sample.h"

using namespace profcc;

namespace {

struct Fleet : sample::Folder {
  /// Three inputs with two builds, and more executions than one build may list.
  Fleet() {
    for (unsigned Host = 0; Host < 3; ++Host) {
      StoredBuild Build =
          sample::build("a", "/a", 10 + Host, {1ULL << 63, Host});
      Build.Executions.clear();
      for (unsigned Run = 0; Run < 600; ++Run)
        Build.Executions[std::to_string(Host * 300 + Run) + '\0'] = {Run, 1};
      save(std::to_string(Host),
           sample::bytesOf({Build, sample::build("old", "/a", Host)}));
    }
  }

  std::string merge(const char *Output, std::vector<std::string> Inputs,
                    const MergeOptions &Options = {}) {
    for (std::string &Input : Inputs)
      Input = path(Input);
    return toString(mergeProfiles(Inputs, path(Output), Options));
  }
};

} // namespace

TEST_CASE_METHOD(Fleet, "order and grouping do not change a byte") {
  merge("flat", {"0", "1", "2"});
  std::vector<std::string> Order = {"0", "1", "2"};
  do {
    merge("tree", {Order[0], Order[1]});
    merge("tree", {Order[2], "tree"});
    CHECK((load("tree") == load("flat")));
  } while (std::ranges::next_permutation(Order).found);

  Profile Read = cantFail(readProfiles(path("flat")));
  CHECK(Read.Builds.at(0).Modules.at(0).Counters ==
        std::vector<std::uint64_t>{UINT64_MAX, 3});
  std::uint64_t Runs = Read.UnlistedRuns;
  for (const Execution &Each : Read.Executions)
    Runs += Each.Runs;
  CHECK(Read.Executions.size() == 1000);
  CHECK(Runs == 1800);
}

TEST_CASE_METHOD(Fleet, "old builds are dropped only on request") {
  auto BuildsAfter = [&](bool Drop) {
    merge("sum", {"0", "1"}, {Drop});
    return cantFail(readProfiles(path("sum"), {true, {}})).Builds.size();
  };
  CHECK(BuildsAfter(false) == 2);
  CHECK(BuildsAfter(true) == 1);
}

TEST_CASE_METHOD(Fleet, "a bad input stops the merge and spares the output") {
  save("sum", "as before");
  save("bad", "text");

  CHECK(merge("sum", {"0", "1", "bad", "2"}) ==
        path("bad") + ": not a profile: its magic number is wrong");

  CHECK(load("sum") == "as before");
}
