#include "reader/profile/Reading.h"

#include "reader/profile/Baseline.h"
#include "reader/profile/CountsEncoding.h"
#include "reader/profile/Records.h"
#include "reader/profile/SampleRecords.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace profcc::layout;

namespace profcc {
namespace {

/// Cuts that a merge stored in a file are older than any window of that file.
/// Their processes now read as unfinished, which the subtraction cancels out.
void forgetStoredCuts(Contents &Builds) {
  for (auto &[Key, Build] : Builds) {
    Build.Cut = {.Running = Build.Cut.Running,
                 .HasUnseenOwner = Build.Cut.HasUnseenOwner,
                 .MissingRuns = Build.Cut.MissingRuns,
                 .MayPredateRemoval = Build.Cut.MayPredateRemoval};
    for (auto &[Kind, Counts] : Build.Threads)
      Counts.Who.Copied = 0;
  }
}

Error subtractBaseline(ArrayRef<std::uint8_t> Baseline, Contents &Builds) {
  forgetStoredCuts(Builds);
  Expected<Contents> Earlier = decodeBaseline(Baseline, Builds);
  // The reset dropped the samples, so none of the runs before it has any.
  if (Earlier)
    for (auto &[Key, Build] : *Earlier)
      Build.Sampled.UnsampledRuns = Build.Totals.Started;
  if (Error E = Earlier ? subtract(Builds, *Earlier) : Earlier.takeError())
    return createStringError("the profile does not fit its last reset (" +
                             toString(std::move(E)) +
                             "); 'profread reset' makes it usable again");
  return Error::success();
}

/// Gives a live file's counts to the run's rank, and to its present label those
/// that no earlier label has. The runtime does the same when it folds the file.
void addOpenShares(const RunRecord &Run, StoredBuild &Build) {
  auto TextOf = [](const auto &Field) {
    return StringRef(Field, sizeof Field).split('\0').first.str();
  };
  std::string Rank = TextOf(Run.Rank), Label = TextOf(Run.Label);
  const std::uint64_t FirstFlag = Build.Record.CountersSize / 8;
  StoredCounts Sum;
  if (!Rank.empty() || !Label.empty()) {
    for (const auto &[Kind, Counts] : Build.Threads)
      Sum.add(Counts);
    Sum.Counters.resize(FirstFlag);
    append_range(Sum.Counters, Build.Flags);
  }
  std::vector<std::uint64_t> &Rest = Sum.Counters;
  StoredShare Whole = StoredShare::of(Rest);
  // The present label may have set a flag again, so flags stay.
  for (const StoredShare &Earlier : make_second_range(Build.Shares))
    for (ShareReader Each = Earlier.read();
         !Rest.empty() && Each.Index < FirstFlag; Each.advance())
      Rest[Each.Index] -= std::min(Rest[Each.Index], Each.Value);
  StoredShare Last = StoredShare::of(Rest);
  if (Build.Totals.Started > Build.Totals.Finished)
    Last.Doubts |= ShareRecord::Unfinished;
  Build.Shares[{ShareKind::Label, Label}].add(Last);
  if (Run.HasMixedLabels)
    for (StoredShare &Share : make_second_range(Build.Shares))
      Share.Doubts |= ShareRecord::Mixed;
  Build.Shares[{ShareKind::Rank, Rank}] = Whole;
  std::erase_if(Build.Shares, [](const auto &Each) {
    return Each.first.second.empty() || Each.second.Counts.empty();
  });
}

Expected<Contents> readLiveFile(const LiveFile &Live, Detail Level,
                                const BuildSet &Skipped,
                                const Contents &Known) {
  InputFile File;
  if (Error E = File.open(Live.Path))
    return E;
  RunRecord Run;
  std::vector<std::uint8_t> Profile;
  if (Error E = File.readRun(Run, Profile))
    return E;
  Expected<Contents> Builds =
      readRecords(File, Live.Path, Level, Skipped, Known, Live.IsOver);
  if (Builds && Level == Detail::Counts)
    for (auto &[Key, Build] : *Builds)
      addOpenShares(Run, Build);
  return Builds;
}

enum class Runs { All, Ended };

Expected<Contents> readWhole(OpenProfile &Profile, Detail Level,
                             const BuildSet &Skipped, const Contents &Known,
                             Runs Wanted = Runs::All) {
  Contents Sum;
  if (Profile.HasRecords)
    if (Error E = readRecords(Profile.File, Profile.Path, Level, Skipped, Known,
                              /*IsOver=*/true)
                      .moveInto(Sum))
      return E;
  for (const LiveFile &Each : Profile.Live) {
    if (Wanted == Runs::Ended && !Each.IsOver)
      continue;
    Expected<Contents> More = readLiveFile(Each, Level, Skipped, Sum);
    if (!More)
      return withPath(Each.Path, More.takeError());
    add(Sum, std::move(*More));
  }
  if (Profile.MissingRuns && Sum.empty() && Skipped.empty() &&
      Profile.Live.empty())
    return createStringError(
        "its counts are missing: its run had not exited when it was copied or "
        "moved without its hidden .live folder; 'profread merge' makes a whole "
        "copy");
  if (Level == Detail::Counts)
    if (Error E =
            readSamples(Profile.HasRecords ? &Profile.File : nullptr, Sum))
      return E;
  for (auto &[Key, Build] : Sum) {
    Build.Profile = Profile.Path;
    Build.Cut.MissingRuns += Profile.MissingRuns;
    Build.Cut.MayPredateRemoval = Profile.MayPredateRemoval;
  }
  return Sum;
}

Expected<std::vector<std::uint8_t>> baselineOf(OpenProfile &Profile) {
  if (!Profile.HasRecords)
    return std::vector<std::uint8_t>();
  return readBaseline(Profile.File);
}

Error addSinceReset(OpenProfile &Profile, Detail Level, const BuildSet &Skipped,
                    Contents &Sum) {
  std::vector<std::uint8_t> Baseline;
  if (Level == Detail::Counts)
    if (Error E = baselineOf(Profile).moveInto(Baseline))
      return E;
  Expected<Contents> Builds = readWhole(Profile, Level, Skipped, Sum);
  if (!Builds)
    return Builds.takeError();
  if (!Baseline.empty())
    if (Error E = subtractBaseline(Baseline, *Builds))
      return E;
  add(Sum, std::move(*Builds));
  return Error::success();
}

} // namespace

Error withPath(StringRef Path, Error Result) {
  if (!Result)
    return Result;
  return createStringError(Path + ": " + toString(std::move(Result)));
}

Error addFile(StringRef Path, Detail Level, const BuildSet &Skipped,
              Contents &Sum) {
  OpenProfile Profile;
  if (Error E = Profile.open(Path))
    return withPath(Path, std::move(E));
  return withPath(Path, addSinceReset(Profile, Level, Skipped, Sum));
}

Expected<Contents> readSinceCreation(OpenProfile &Profile) {
  Expected<Contents> Builds = readWhole(Profile, Detail::Counts, {}, {});
  if (Builds)
    forgetStoredCuts(*Builds);
  return Builds;
}

Expected<std::vector<std::uint8_t>>
addSettled(OpenProfile &Profile, const BuildSet &Skipped, Contents &Sum) {
  if (all_of(Profile.Live, [](const LiveFile &Each) { return Each.IsOver; })) {
    if (Error E = addSinceReset(Profile, Detail::Counts, Skipped, Sum))
      return E;
    return std::vector<std::uint8_t>();
  }
  Expected<Contents> Builds =
      readWhole(Profile, Detail::Counts, Skipped, Sum, Runs::Ended);
  if (!Builds)
    return Builds.takeError();
  add(Sum, std::move(*Builds));
  return baselineOf(Profile);
}

} // namespace profcc
