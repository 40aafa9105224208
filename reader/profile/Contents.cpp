#include "reader/profile/Contents.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace profcc {
namespace {

void addTo(std::uint64_t &Sum, std::uint64_t More) {
  Sum = llvm::SaturatingAdd(Sum, More);
}

void addBuild(StoredBuild &Sum, StoredBuild More) {
  for (const auto &[Path, Start] : More.Images)
    Sum.Images[Path] = std::max(Sum.Images[Path], Start);
  for (const auto &[Arguments, Runs] : More.Executions)
    Sum.Executions[Arguments].add(Runs);
  for (auto Field : RisingTallies)
    addTo(Sum.Totals.*Field, More.Totals.*Field);
  addTo(Sum.Totals.Lost, More.Totals.Lost);
  Sum.Cut.add(More.Cut);
  addTo(Sum.Bytes, More.Bytes);
  for (auto [Mine, Its] : llvm::zip(Sum.Modules, More.Modules))
    if (Its.Table)
      Mine.Table = Its.Table;
  for (auto &[Kind, Counts] : More.Threads)
    Sum.Threads[Kind].add(std::move(Counts));
  for (const auto &[Name, Share] : More.Shares)
    Sum.Shares[Name].add(Share);
  Sum.Sampled.add(More.Sampled);
  llvm::append_range(Sum.FlagsRecords, More.FlagsRecords);
  Sum.Flags.resize(std::max(Sum.Flags.size(), More.Flags.size()));
  for (auto [Mine, Its] : llvm::zip(Sum.Flags, More.Flags))
    Mine |= Its;
}

} // namespace

void StoredRuns::add(StoredRuns More) {
  FirstStart = std::min(FirstStart, More.FirstStart);
  addTo(Runs, More.Runs);
}

void StoredThreads::addName(llvm::StringRef Name) {
  if (!Name.empty())
    Names.insert(Name.str());
  if (Names.size() > MaxNames)
    Names.erase(std::prev(Names.end()));
}

void StoredThreads::add(const StoredThreads &More) {
  if (More.Which != layout::ThreadKind())
    Which = More.Which;
  Start = std::max(Start, More.Start);
  for (const std::string &Name : More.Names)
    addName(Name);
  addTo(Count, More.Count);
  addTo(Running, More.Running);
  addTo(Copied, More.Copied);
}

void StoredCounts::add(StoredCounts More) {
  Who.add(More.Who);
  if (Counters.empty())
    std::swap(Counters, More.Counters);
  for (auto [Mine, Its] : llvm::zip(Counters, More.Counters))
    addTo(Mine, Its);
  for (auto [Key, Count] : More.Keyed)
    addTo(Keyed[Key], Count);
}

bool StoredCounts::hasCounts() const {
  return llvm::any_of(Counters, [](std::uint64_t N) { return N != 0; });
}

void Cuts::add(const Cuts &More) {
  addTo(Running, More.Running);
  addTo(Copied, More.Copied);
  addTo(AtStart, More.AtStart);
  LastReset = std::max(LastReset, More.LastReset);
  LacksFlags |= More.LacksFlags;
  HasUnseenOwner |= More.HasUnseenOwner;
  addTo(MissingRuns, More.MissingRuns);
  MayPredateRemoval |= More.MayPredateRemoval;
}

std::uint64_t StoredBuild::unfinished() const {
  std::uint64_t Explained =
      llvm::SaturatingAdd(Totals.Finished, Cut.Running, Cut.Copied);
  return Totals.Started - std::min(Totals.Started, Explained);
}

std::string StoredBuild::latestPath() const {
  auto Latest = std::ranges::max_element(
      Images, {}, [](const auto &Image) { return Image.second; });
  return Latest == Images.end() ? "" : Latest->first;
}

bool StoredBuild::wasCut() const {
  return Totals.Started > Totals.Finished || Cut.AtStart || Totals.InHandler ||
         Totals.BesideThreads;
}

std::uint64_t StoredBuild::key() const {
  layout::BuildHasher Key(Record);
  for (const StoredModule &Module : Modules)
    Key.add(Module.Header, Module.Offset);
  return Key.value();
}

/// Those whose arguments sort first are kept. One that is among the first of
/// all files is among the first of any group of them, so none of its runs is
/// dropped when the files are merged in several steps.
void StoredBuild::limitExecutions() {
  while (Executions.size() > layout::MaxExecutions) {
    auto Last = std::prev(Executions.end());
    addTo(Totals.UnlistedRuns, Last->second.Runs);
    Executions.erase(Last);
  }
}

void add(Contents &Sum, Contents More) {
  for (auto &[Key, Build] : More) {
    if (auto Known = Sum.find(Key); Known != Sum.end())
      addBuild(Known->second, std::move(Build));
    else
      Sum[Key] = std::move(Build);
    Sum[Key].limitExecutions();
  }
}

BuildSet findReplacedBuilds(const Contents &Catalog) {
  std::map<llvm::StringRef, std::uint64_t> Latest;
  for (const auto &[Key, Build] : Catalog)
    for (const auto &[Path, Start] : Build.Images)
      Latest[Path] = std::max(Latest[Path], Start);

  // An empty path is an unknown one, which says nothing of other builds.
  auto IsCurrent = [&](const auto &Image) {
    return Image.first.empty() || Image.second == Latest[Image.first];
  };
  BuildSet Replaced;
  for (const auto &[Key, Build] : Catalog)
    if (!Build.Images.empty() && std::ranges::none_of(Build.Images, IsCurrent))
      Replaced.insert(Key);
  return Replaced;
}

} // namespace profcc
