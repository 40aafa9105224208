#include "reader/profile/Profile.h"

#include "reader/profile/Contents.h"
#include "reader/profile/DividedProfile.h"
#include "reader/profile/Notes.h"
#include "reader/profile/Threads.h"
#include "reader/tasks/Progress.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace profcc {
namespace {

Expected<Contents> readAll(ArrayRef<std::string> Paths, Detail Level,
                           const BuildSet &Skipped) {
  Contents Sum;
  Progress Shown("Reading profiles", Paths.size());
  for (const std::string &Path : Paths) {
    if (Error E = addFile(Path, Level, Skipped, Sum))
      return E;
    Shown.step();
  }
  return Sum;
}

/// The builds that lack the wanted modules, or have only some of them while
/// another build has them all.
BuildSet findOtherBuilds(const Contents &Catalog,
                         ArrayRef<std::uint64_t> Hashes) {
  std::set<std::uint64_t> Wanted(Hashes.begin(), Hashes.end());
  std::map<std::uint64_t, std::size_t> Matches;
  std::size_t Needed = 1;
  for (const auto &[Key, Build] : Catalog) {
    std::set<std::uint64_t> Found;
    for (const StoredModule &Module : Build.Modules)
      if (Wanted.contains(Module.Header.Hash))
        Found.insert(Module.Header.Hash);
    Matches[Key] = Found.size();
    if (Found.size() == Wanted.size())
      Needed = Wanted.size();
  }
  BuildSet Others;
  for (auto [Key, Count] : Matches)
    if (Count < Needed)
      Others.insert(Key);
  return Others;
}

/// Decides which builds to leave out before any counter is read.
Expected<BuildSet> chooseSkipped(ArrayRef<std::string> Paths,
                                 const ReadOptions &Options,
                                 std::vector<Note> &Notes) {
  bool IsNarrowed = !Options.ModuleHashes.empty();
  if (Options.AllBuilds && !IsNarrowed)
    return BuildSet();
  Expected<Contents> Catalog =
      readAll(Paths, IsNarrowed ? Detail::Modules : Detail::Catalog, {});
  if (!Catalog)
    return Catalog.takeError();

  BuildSet Skipped;
  if (IsNarrowed) {
    Skipped = findOtherBuilds(*Catalog, Options.ModuleHashes);
    for (std::uint64_t Key : Skipped)
      Catalog->erase(Key);
  }
  BuildSet Old = Options.AllBuilds ? BuildSet() : findReplacedBuilds(*Catalog);
  if (!Old.empty())
    Notes.push_back(describeOldBuilds(*Catalog, Old, Paths));
  Skipped.merge(Old);
  return Skipped;
}

std::vector<std::string> splitArguments(StringRef Joined) {
  std::vector<std::string> Arguments;
  while (!Joined.empty()) {
    auto [First, Rest] = Joined.split('\0');
    Arguments.push_back(First.str());
    Joined = Rest;
  }
  return Arguments;
}

/// Lists them in the order in which they first ran.
void addExecutions(const Contents &Builds, Profile &Result) {
  auto AddUnlisted = [&](std::uint64_t Runs) {
    Result.UnlistedRuns = SaturatingAdd(Result.UnlistedRuns, Runs);
  };
  std::map<StringRef, StoredRuns> ByArguments;
  for (const auto &[Key, Build] : Builds) {
    AddUnlisted(Build.Totals.UnlistedRuns);
    for (const auto &[Arguments, More] : Build.Executions)
      ByArguments[Arguments].add(More);
  }
  std::vector<std::pair<StringRef, StoredRuns>> Ordered(ByArguments.begin(),
                                                        ByArguments.end());
  std::ranges::sort(Ordered, {}, [](const auto &Each) {
    return std::pair(Each.second.FirstStart, Each.first);
  });
  for (const auto &[Arguments, Known] : Ordered) {
    if (Result.Executions.size() < layout::MaxExecutions)
      Result.Executions.push_back({splitArguments(Arguments), Known.Runs});
    else
      AddUnlisted(Known.Runs);
  }
}

/// The sum over the kinds of thread that Keeps accepts.
StoredCounts sumThreads(const StoredBuild &Stored,
                        function_ref<bool(const StoredThreads &)> Keeps) {
  StoredCounts Sum;
  for (const auto &[Kind, Counts] : Stored.Threads) {
    if (Keeps(Counts.Who))
      Sum.add(Counts);
    Sum.Counters.resize(Counts.Counters.size());
  }
  return Sum;
}

void addSamplesOf(const StoredBuild &Stored,
                  function_ref<bool(const StoredThreads &)> Keeps,
                  Profile &Result) {
  Result.HasSamples |= !Stored.Sampled.empty();
  Result.HasUnsampledRuns |= Stored.Sampled.UnsampledRuns != 0;
  for (const auto &[Kind, Its] : Stored.Sampled.ByKind) {
    auto Known = Stored.Threads.find(Kind);
    if (Keeps(Known == Stored.Threads.end() ? StoredThreads()
                                            : Known->second.Who))
      Result.Sampled.add(Its);
  }
}

/// A module is left out if no file has a bank, or flags, for it. Nothing is
/// known of it then, which is not the same as zeros.
Build makeBuild(std::uint64_t Key, const StoredBuild &Stored,
                const StoredCounts &Sum) {
  Build Result{Key, Stored.latestPath(), Stored.Profile, {}};
  for (auto [Index, Module] : enumerate(Stored.Modules)) {
    const ModuleHeader &Header = Module.Header;
    ModuleCounts Counts{
        Header.Hash, Header.CounterWidth, Module.Payload, {}, Header.Version};
    auto TakeFrom = [&, First = Module.Offset /
                                Header.CounterWidth](const auto &All) {
      if (First + Header.CounterCount > All.size())
        return false;
      append_range(Counts.Counters,
                   ArrayRef(All).slice(First, Header.CounterCount));
      return true;
    };
    if (Header.CounterWidth == 1 ? !TakeFrom(Stored.Flags)
                                 : !TakeFrom(Sum.Counters))
      continue;
    for (auto At = Sum.Keyed.lower_bound({Index, 0});
         At != Sum.Keyed.end() && At->first.first == Index; ++At)
      Counts.Keyed.push_back({At->first.second, At->second});
    Counts.WasCut = Stored.wasCut() && Header.CounterWidth != 1;
    Result.Modules.push_back(std::move(Counts));
  }
  return Result;
}

/// One reading of the files, from which profiles of any threads can be made.
class Reading {
public:
  Error read(ArrayRef<std::string> Paths, const ReadOptions &Options);
  /// Returns the groups that the options choose.
  Expected<std::vector<KindsOfGroup>> chooseGroups(ArrayRef<std::string> Paths,
                                                   const ReadOptions &Options);
  Profile profileOf(function_ref<bool(const StoredThreads &)> Keeps) const;
  /// This uses the reading up.
  Expected<DividedProfile> divide(ArrayRef<std::string> Paths);

  std::vector<Note> Notes;

private:
  Contents Builds;
  BuildSet Skipped;
};

Error Reading::read(ArrayRef<std::string> Paths, const ReadOptions &Options) {
  if (Error E = chooseSkipped(Paths, Options, Notes).moveInto(Skipped))
    return E;
  if (Error E = readAll(Paths, Detail::Counts, Skipped).moveInto(Builds))
    return E;
  append_range(Notes, describeInexactness(Builds));
  return Error::success();
}

Expected<std::vector<KindsOfGroup>>
Reading::chooseGroups(ArrayRef<std::string> Paths, const ReadOptions &Options) {
  // A library's threads may start in a program that was left out.
  Contents Catalog;
  if (!Skipped.empty())
    if (Error E = readAll(Paths, Detail::Modules, {}).moveInto(Catalog))
      return E;
  const Contents &Images = Skipped.empty() ? Builds : Catalog;
  nameStartFunctions(Builds, Images);

  if (std::optional<Note> Flags = describeSharedFlags(Builds))
    Notes.push_back(*Flags);
  for (auto &[Key, Build] : Builds)
    Build.Flags.clear();

  std::vector<KindsOfGroup> All = groupThreads(Builds, Images), Chosen;
  if (!Options.ChooseThreads)
    return All;
  Expected<std::vector<bool>> Keep = Options.ChooseThreads(to_vector<0>(
      map_range(All, [](const KindsOfGroup &Each) { return Each.Group; })));
  if (!Keep)
    return Keep.takeError();
  for (auto [Index, Each] : enumerate(All))
    if ((*Keep)[Index])
      Chosen.push_back(std::move(Each));
  return Chosen;
}

Profile
Reading::profileOf(function_ref<bool(const StoredThreads &)> Keeps) const {
  Profile Result;
  Result.Notes = Notes;
  addExecutions(Builds, Result);
  for (const auto &[Key, Stored] : Builds) {
    // A process shows in each of its images, so these are not summed.
    Result.Unfinished = std::max(Result.Unfinished, Stored.unfinished());
    for (const StoredCounts &Kind : make_second_range(Stored.Threads))
      Result.HasOtherThreads |=
          Kind.Who.Which.Role != layout::ThreadRole::Main &&
          Kind.Who.Which.Role != layout::ThreadRole::Child;
    addSamplesOf(Stored, Keeps, Result);
    auto Only = Stored.Threads.begin();
    if (Stored.Threads.size() == 1 && Keeps(Only->second.Who))
      Result.Builds.push_back(makeBuild(Key, Stored, Only->second));
    else
      Result.Builds.push_back(
          makeBuild(Key, Stored, sumThreads(Stored, Keeps)));
  }
  return Result;
}

Expected<DividedProfile> Reading::divide(ArrayRef<std::string> Paths) {
  Contents Replaced;
  if (auto Kept = make_first_range(Builds); !Skipped.empty())
    if (Error E = readAll(Paths, Detail::Counts, {Kept.begin(), Kept.end()})
                      .moveInto(Replaced))
      return E;
  Profile Whole = profileOf([](const StoredThreads &) { return true; });
  return DividedProfile(std::move(Whole), std::move(Builds), Replaced);
}

} // namespace

Expected<DividedProfile> readDividedProfile(ArrayRef<std::string> Paths,
                                            const ReadOptions &Options) {
  assert(!Options.ChooseThreads && "shares know nothing of threads");
  Reading Files;
  if (Error E = Files.read(Paths, Options))
    return E;
  return Files.divide(Paths);
}

Expected<Profile> readProfiles(ArrayRef<std::string> Paths,
                               const ReadOptions &Options) {
  Reading Files;
  if (Error E = Files.read(Paths, Options))
    return E;
  if (!Options.ChooseThreads)
    return Files.profileOf([](const StoredThreads &) { return true; });
  Expected<std::vector<KindsOfGroup>> Chosen =
      Files.chooseGroups(Paths, Options);
  if (!Chosen)
    return Chosen.takeError();
  return Files.profileOf([&](const StoredThreads &Who) {
    return any_of(*Chosen, [&](const KindsOfGroup &Each) {
      return is_contained(Each.Kinds, Who.Which);
    });
  });
}

Expected<std::vector<Note>>
readProfilesByThread(ArrayRef<std::string> Paths, const ReadOptions &Options,
                     function_ref<Error(const ThreadGroup &, Profile)> Visit) {
  Reading Files;
  if (Error E = Files.read(Paths, Options))
    return E;
  Expected<std::vector<KindsOfGroup>> Chosen =
      Files.chooseGroups(Paths, Options);
  if (!Chosen)
    return Chosen.takeError();
  for (const KindsOfGroup &Each : *Chosen)
    if (Error E = Visit(Each.Group, Files.profileOf([&](const auto &Who) {
          return is_contained(Each.Kinds, Who.Which);
        })))
      return E;
  return std::move(Files.Notes);
}

bool isProfile(StringRef Path) {
  constexpr std::uint64_t Magic = layout::Signature::ExpectedMagic;
  if (!sys::fs::is_regular_file(Path))
    return false;
  auto Start = MemoryBuffer::getFileSlice(Path, sizeof Magic, 0, true);
  return Start &&
         support::endian::read64le((*Start)->getBufferStart()) == Magic;
}

} // namespace profcc
