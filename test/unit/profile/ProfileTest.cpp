#include "reader/profile/Profile.h"
#include "test/unit/Catch.h"
#include "test/unit/profile/Sample.h"

using namespace profcc;
using Counts = std::vector<std::uint64_t>;

namespace {

Profile read(const std::vector<std::vector<StoredBuild>> &Files,
             const ReadOptions &Options = {}) {
  sample::Folder Scratch;
  std::vector<std::string> Paths;
  for (const auto &Builds : Files)
    Paths.push_back(
        Scratch.save(std::to_string(Paths.size()), sample::bytesOf(Builds)));
  return cantFail(readProfiles(Paths, Options));
}

std::string kindsOf(const Profile &Read) {
  std::string Kinds;
  for (const Note &Each : Read.Notes)
    Kinds += Each.Kind + ";";
  return Kinds;
}

} // namespace

TEST_CASE("counters add up over files, and flags stay flags") {
  StoredBuild Other = sample::build("a", "/bin/a", 2, {1, 0});
  Other.Flags = {1, 1, 0};
  Profile Read = read({{sample::build("a", "/bin/a", 1)}, {Other}});
  REQUIRE(Read.Builds.size() == 1);
  CHECK(Read.Builds[0].Path == "/bin/a");
  CHECK(Read.Builds[0].Modules.at(0).Counters == Counts{6, 7});
  CHECK(Read.Builds[0].Modules.at(1).Counters == Counts{1, 1, 1});
  CHECK(Read.Executions.at(0).Runs == 2);
  CHECK(kindsOf(Read).empty());
}

TEST_CASE("a sum saturates and says so") {
  StoredBuild Large = sample::build("a", "/a", 1, {UINT64_MAX - 1, 1});
  Profile Read = read({{Large}, {Large}});
  CHECK(Read.Builds.at(0).Modules.at(0).Counters == Counts{UINT64_MAX, 2});
  CHECK(kindsOf(Read) == "saturated;");
}

TEST_CASE("the newest build is chosen over all files") {
  std::vector<std::vector<StoredBuild>> Files = {
      {sample::build("a", "/x/./a", 1), sample::build("b", "/x/y/../a", 2)},
      {sample::build("a", "/x/a", 3)}};
  Profile Read = read(Files);
  REQUIRE(Read.Builds.size() == 1);
  CHECK(Read.Builds[0].Modules.at(0).Counters == Counts{10, 14});
  CHECK(Read.Notes.at(0).Text ==
        "left out 1 older build of a (--all-builds includes all)");
  CHECK(read(Files, {true, {}}).Builds.size() == 2);
}

TEST_CASE("builds of unknown path do not replace each other") {
  CHECK(read({{sample::build("a", "", 1), sample::build("b", "", 2)}})
            .Builds.size() == 2);
}

TEST_CASE("module hashes choose a build however old it is") {
  StoredBuild Old = sample::build("old", "/a", 1, {1, 1});
  std::vector<StoredBuild> File = {Old, sample::build("new", "/a", 2, {2, 2})};
  std::uint64_t Own = Old.Modules[0].Header.Hash;
  std::uint64_t Shared = Old.Modules[1].Header.Hash;
  auto Chosen = [&](const Counts &Hashes) {
    Counts Firsts;
    for (const Build &Each : read({File}, {false, Hashes}).Builds)
      Firsts.push_back(Each.Modules.at(0).Counters.at(0));
    return Firsts;
  };
  CHECK(Chosen({Own, Shared}) == Counts{1});
  CHECK(Chosen({Own, 99}) == Counts{1});
  CHECK(Chosen({Shared}) == Counts{2});
  CHECK(Chosen({99}).empty());
}

TEST_CASE("a module that never had a bank is not passed off as never run") {
  StoredBuild Lost = sample::build("a", "/a", 1, {});
  Lost.Totals.Lost = 1;
  Profile Read = read({{Lost}});
  REQUIRE(Read.Builds.at(0).Modules.size() == 1);
  CHECK(Read.Builds[0].Modules[0].CounterWidth == 1);
  CHECK(kindsOf(Read) == "lost;");
}

TEST_CASE("a profile is known by its content") {
  sample::Folder Scratch;
  CHECK(isProfile(Scratch.save("a.txt", sample::bytesOf({}))));
  CHECK_FALSE(isProfile(Scratch.save("llvmprof.out", "\x89prof")));
  CHECK_FALSE(isProfile(Scratch.path("missing")));
}
