// Takes an earlier reading of a profile off a later one.

#include "reader/profile/Contents.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace profcc {
namespace {

std::uint64_t growth(std::uint64_t Later, std::uint64_t Earlier) {
  return Later - std::min(Later, Earlier);
}

class Subtraction {
public:
  void takeBuild(StoredBuild &Later, const StoredBuild &Earlier);

  /// Something that can only rise was lower in the later reading.
  bool HasFallen = false;

private:
  /// A counter of the current build has wrapped since the earlier reading.
  bool HasWrapped = false;

  void take(std::uint64_t &Later, std::uint64_t Earlier);
  void takeProcesses(StoredBuild &Later, const StoredBuild &Earlier);
  void takeRuns(StoredBuild &Later, const StoredBuild &Earlier);
  void takeCounts(StoredCounts &Later, const StoredCounts &Earlier);
};

void Subtraction::take(std::uint64_t &Later, std::uint64_t Earlier) {
  HasFallen |= Later < Earlier && !HasWrapped;
  // The true value of a saturated counter is unknown, and so is the difference.
  if (Later != UINT64_MAX)
    Later = growth(Later, Earlier);
}

/// A server that runs throughout the window did not start in it, but must count
/// as one of its processes. So Started is recomputed, not subtracted.
void Subtraction::takeProcesses(StoredBuild &Later,
                                const StoredBuild &Earlier) {
  std::uint64_t Unfinished = growth(Later.unfinished(), Earlier.unfinished());
  for (auto Field : RisingTallies)
    if (Field != &Tallies::Started)
      take(Later.Totals.*Field, Earlier.Totals.*Field);
  Later.Totals.Started = SaturatingAdd(Later.Totals.Finished, Unfinished,
                                       Later.Cut.Running, Later.Cut.Copied);

  std::uint64_t Unseen = Earlier.Cut.HasUnseenOwner ? Earlier.unfinished() : 0;
  std::uint64_t Alive =
      SaturatingAdd(Earlier.Cut.Running, Earlier.Cut.Copied, Unseen);
  Later.Cut.AtStart = std::max({Later.Cut.AtStart, Earlier.Cut.AtStart, Alive});
  Later.Cut.LastReset = std::max(Later.Cut.LastReset, Earlier.Cut.LastReset);
  // A thread that had nowhere to count may have gone on losing counts.
  if (!Later.Cut.AtStart)
    Later.Totals.Lost = growth(Later.Totals.Lost, Earlier.Totals.Lost);
}

void Subtraction::takeRuns(StoredBuild &Later, const StoredBuild &Earlier) {
  for (const auto &[Arguments, Known] : Earlier.Executions) {
    auto Found = Later.Executions.find(Arguments);
    // Merging may have moved it past the limit on executions.
    if (Found == Later.Executions.end()) {
      take(Later.Totals.UnlistedRuns, Known.Runs);
      continue;
    }
    take(Found->second.Runs, Known.Runs);
    if (Found->second.Runs == 0)
      Later.Executions.erase(Found);
  }
}

void Subtraction::takeCounts(StoredCounts &Later, const StoredCounts &Earlier) {
  // Threads that were alive at the earlier reading belong to the window too.
  const StoredThreads &Then = Earlier.Who;
  Later.Who.Count =
      growth(Later.Who.Count,
             growth(Then.Count, SaturatingAdd(Then.Running, Then.Copied)));
  HasFallen |= Later.Counters.size() < Earlier.Counters.size();
  for (auto [Mine, Its] : zip(Later.Counters, Earlier.Counters))
    take(Mine, Its);
  // Keys of count 0 stay, since their number shows whether a table is full.
  for (auto [Key, Count] : Earlier.Keyed)
    take(Later.Keyed[Key], Count);
}

/// A flag is set only once, so it does not show that its code ran again.
void takeFlags(StoredBuild &Later, const StoredBuild &Earlier) {
  // A running process remembers its flags, even if the file's were cleared.
  Later.Cut.LacksFlags |= !Later.Flags.empty() && Later.Cut.AtStart;
  for (auto [Mine, Its] : zip(Later.Flags, Earlier.Flags)) {
    Later.Cut.LacksFlags |= Its != 0;
    Mine = Mine && !Its;
  }
}

void Subtraction::takeBuild(StoredBuild &Later, const StoredBuild &Earlier) {
  HasWrapped = Later.Totals.Wraps > Earlier.Totals.Wraps;
  takeProcesses(Later, Earlier);
  takeRuns(Later, Earlier);
  Later.Sampled.subtract(Earlier.Sampled);
  for (const auto &[Kind, Counts] : Earlier.Threads)
    takeCounts(Later.Threads[Kind], Counts);
  takeFlags(Later, Earlier);
  Later.Cut.MissingRuns =
      growth(Later.Cut.MissingRuns, Earlier.Cut.MissingRuns);
  for (const auto &[Name, Share] : Earlier.Shares)
    if (auto Found = Later.Shares.find(Name); Found != Later.Shares.end())
      Found->second.subtract(Share);
  std::erase_if(Later.Shares,
                [](const auto &Each) { return Each.second.Counts.empty(); });
}

} // namespace

Error subtract(Contents &Later, const Contents &Earlier) {
  Subtraction Difference;
  for (const auto &[Key, Build] : Earlier)
    if (auto Found = Later.find(Key); Found != Later.end())
      Difference.takeBuild(Found->second, Build);
  // A process that ran through the window did not start in it.
  if (all_of(Later, [](auto &Each) { return Each.second.Sampled.empty(); }))
    for (auto &[Key, Build] : Later)
      Build.Sampled.UnsampledRuns = Build.Totals.Started;
  return Difference.HasFallen
             ? createStringError("a count is lower than it was before")
             : Error::success();
}

} // namespace profcc
