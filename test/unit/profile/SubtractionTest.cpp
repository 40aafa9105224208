#include "reader/profile/Baseline.h"
#include "reader/profile/Merge.h"
#include "reader/profile/Profile.h"
#include "test/unit/Catch.h"
#include "test/unit/profile/Sample.h"

using namespace profcc;
using Counts = std::vector<std::uint64_t>;

namespace {

struct Readings : sample::Folder {
  StoredBuild Earlier = sample::build("a", "/a", 1, {5, 7});
  StoredBuild Later = sample::build("a", "/a", 1, {8, 7});

  Profile difference() {
    MergeOptions Options;
    Options.Subtracted = {save("earlier", sample::bytesOf({Earlier}))};
    cantFail(mergeProfiles(save("later", sample::bytesOf({Later})), path("out"),
                           Options));
    return cantFail(readProfiles(path("out")));
  }
};

} // namespace

TEST_CASE_METHOD(Readings, "keyed counts are subtracted by key") {
  Earlier.Threads[0].Keyed = {{{0, 9}, 2}, {{0, 13}, 4}};
  Later.Threads[0].Keyed = {{{0, 5}, 1}, {{0, 9}, 2}, {{0, 13}, 10}};
  Profile Window = difference();
  const ModuleCounts &Module = Window.Builds.at(0).Modules.at(0);
  CHECK(Module.Counters == Counts{3, 0});
  Counts Pairs;
  for (auto [Key, Count] : Module.Keyed)
    Pairs.insert(Pairs.end(), {Key, Count});
  CHECK(Pairs == Counts{5, 1, 9, 0, 13, 6});
}

TEST_CASE_METHOD(Readings, "a saturated counter stays so in a window") {
  Later.Threads[0].Counters[0] = UINT64_MAX;
  CHECK(difference().Builds.at(0).Modules.at(0).Counters ==
        Counts{UINT64_MAX, 0});
}

TEST_CASE_METHOD(Readings, "a window has only the crashes that fell in it") {
  Earlier.Totals.Started = 3;
  Later.Totals.Started = 4;
  CHECK(difference().Unfinished == 1);
}

TEST_CASE_METHOD(Readings, "more kinds of thread than a ledger has are kept") {
  for (std::uint64_t Address = 1; Address <= 200; ++Address) {
    layout::ThreadKind Which{layout::ThreadRole::Started, 1, Address};
    StoredCounts &Kind =
        Later.Threads[layout::ThreadKindRecord::keyOf(Later.key(), Which)];
    Kind.Who.Which = Which;
    Kind.Counters = {0, 1};
  }
  CHECK(difference().Builds.at(0).Modules.at(0).Counters == Counts{3, 200});
}

TEST_CASE_METHOD(Readings, "a damaged baseline is refused until a new reset") {
  Later.Flags.clear();
  std::string Path = save("p", sample::bytesOf({Later}));
  std::size_t Baseline = load("p").size();
  cantFail(resetProfile(Path));
  std::string Bytes = load("p");
  ++Bytes.at(Baseline + 50);
  save("p", Bytes);
  CHECK(toString(readProfiles(Path).takeError()) ==
        Path + ": baseline record at offset " + std::to_string(Baseline) +
            ": its contents do not match its key; 'profread reset' writes a "
            "new one");
  cantFail(resetProfile(Path));
  CHECK(cantFail(readProfiles(Path)).Builds.at(0).Modules.at(0).Counters ==
        Counts{0, 0});
}
