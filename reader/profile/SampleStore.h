// Adds the samples of a command to the profiles that its programs count in.

#ifndef PROFCC_READER_PROFILE_SAMPLESTORE_H
#define PROFCC_READER_PROFILE_SAMPLESTORE_H

#include "reader/profile/StoredSamples.h"

#include <mutex>

namespace profcc {

/// It also stores how many processes were sampled ones: all that started after
/// it was made, since many are too short ever to be seen.
class SampleStore : public SampleKeeper {
public:
  SampleStore();

  /// Notes which of the profile's runs are older than the command.
  void meet(llvm::StringRef Profile) override;
  llvm::Error keep(llvm::StringRef Profile, SamplesByThread New) override;
  /// Accounts for the processes that started after the last samples.
  llvm::Error finish();

private:
  using RunsByBuild = std::map<std::uint64_t, std::uint64_t>;

  std::uint64_t Began; ///< In nanoseconds since 1970.
  std::mutex Lock;
  /// By the real path of a profile, the processes that are accounted for.
  std::map<std::string, RunsByBuild> Accounted;
};

} // namespace profcc

#endif
