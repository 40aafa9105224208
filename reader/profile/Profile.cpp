#include "reader/profile/Profile.h"

#include "reader/profile/Contents.h"
#include "reader/profile/Notes.h"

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
  for (const std::string &Path : Paths)
    if (Error E = addFile(Path, Level, Skipped, Sum))
      return E;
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

/// A module is left out if its counters never had a place in any file.
Build takeBuild(std::uint64_t Key, StoredBuild Stored) {
  Build Result{Key, "", Stored.Profile, {}};
  auto Latest = std::ranges::max_element(
      Stored.Images, {}, [](const auto &Image) { return Image.second; });
  if (Latest != Stored.Images.end())
    Result.Path = Latest->first;

  for (StoredModule &Module : Stored.Modules) {
    const ModuleHeader &Header = Module.Header;
    auto Add = [&](const auto &All) {
      std::size_t First = Module.Offset / Header.CounterWidth;
      if (First + Header.CounterCount > All.size())
        return;
      auto Start = All.begin() + First;
      Result.Modules.push_back(
          {Header.Hash, Header.CounterWidth, std::move(Module.Payload),
           std::vector<std::uint64_t>(Start, Start + Header.CounterCount),
           Header.Version});
    };
    if (Header.CounterWidth == 1)
      Add(Stored.Flags);
    else
      Add(Stored.Counters);
  }
  return Result;
}

} // namespace

Expected<Profile> readProfiles(ArrayRef<std::string> Paths,
                               const ReadOptions &Options) {
  Profile Result;
  Expected<BuildSet> Skipped = chooseSkipped(Paths, Options, Result.Notes);
  if (!Skipped)
    return Skipped.takeError();
  Expected<Contents> Builds = readAll(Paths, Detail::Counts, *Skipped);
  if (!Builds)
    return Builds.takeError();
  append_range(Result.Notes, describeInexactness(*Builds));
  addExecutions(*Builds, Result);
  for (auto &[Key, Stored] : *Builds)
    Result.Builds.push_back(takeBuild(Key, std::move(Stored)));
  return Result;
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
