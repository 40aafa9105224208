#include "reader/profile/SampleStore.h"

#include "reader/profile/Reading.h"
#include "reader/profile/SampleRecords.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <chrono>

using namespace llvm;
using namespace profcc::layout;

namespace profcc {
namespace {

using Starts = std::map<std::uint64_t, std::uint64_t>;

/// The profile itself need not exist yet.
std::string realPathOf(StringRef Profile) {
  SmallString<256> Absolute = Profile, Real;
  sys::fs::make_absolute(Absolute);
  if (sys::fs::real_path(sys::path::parent_path(Absolute), Real))
    return std::string(Absolute);
  sys::path::append(Real, sys::path::filename(Absolute));
  return std::string(Real);
}

/// Damage is left for whoever reads the counts to report.
void addStarts(InputFile &File, Starts &Sum) {
  consumeError(File.restart());
  for (const Located &Where :
       expectedToOptional(File.listRecords()).value_or(std::vector<Located>()))
    if (LedgerRecord Ledger; Where.Header.Kind == RecordKind::Ledger &&
                             !errorToBool(File.read(Where, Ledger)))
      Sum[Ledger.Build] += Ledger.Totals.Started;
}

/// The processes of each build, but for those of the live files made Since.
Starts countStarts(OpenProfile &Profile, std::uint64_t Since = UINT64_MAX) {
  Starts Sum;
  if (Profile.HasRecords)
    addStarts(Profile.File, Sum);
  for (const LiveFile &Each : Profile.Live)
    if (InputFile File; Each.Id < Since && !errorToBool(File.open(Each.Path)))
      addStarts(File, Sum);
  return Sum;
}

} // namespace

SampleStore::SampleStore()
    : Began(std::chrono::nanoseconds(
                std::chrono::system_clock::now().time_since_epoch())
                .count()) {}

void SampleStore::meet(StringRef Path) {
  std::unique_lock Held(Lock);
  auto [Entry, IsNew] = Accounted.try_emplace(realPathOf(Path));
  Held.unlock(); // No sample of a new profile can be on its way to keep.
  if (OpenProfile Profile; IsNew && !errorToBool(Profile.open(Path)))
    Entry->second = countStarts(Profile, Began);
}

Error SampleStore::keep(StringRef Path, SamplesByThread New) {
  OpenProfile Profile;
  if (Error E = Profile.open(Path, OpenProfile::ToChange))
    return withPath(Path, std::move(E));
  RunsByBuild Runs = countStarts(Profile);
  {
    std::lock_guard Held(Lock);
    RunsByBuild &Before = Accounted[realPathOf(Path)];
    // There are fewer than before if the profile was removed meanwhile.
    for (auto &[Build, Count] : Runs)
      if (std::uint64_t Known = std::exchange(Before[Build], Count);
          Known <= Count)
        Count -= Known;
  }
  return withPath(Path, addSamples(Profile, New, Runs));
}

/// A profile that the command has not used is not written to.
Error SampleStore::finish() {
  Error Failures = Error::success();
  for (auto &[Path, Before] : Accounted) {
    bool HasNewRuns = false;
    if (OpenProfile Profile; !errorToBool(Profile.open(Path)))
      HasNewRuns = countStarts(Profile) != Before;
    if (HasNewRuns)
      Failures = joinErrors(std::move(Failures), keep(Path, {}));
  }
  return Failures;
}

} // namespace profcc
