// A profile together with what each label and each MPI rank added to it.

#ifndef PROFCC_READER_PROFILE_DIVIDEDPROFILE_H
#define PROFCC_READER_PROFILE_DIVIDEDPROFILE_H

#include "reader/profile/Contents.h"
#include "reader/profile/Profile.h"

namespace profcc {

/// A label or a rank.
struct ShareOwner {
  std::string Name;
  /// By the index of a build in DividedProfile::Whole.
  std::map<std::size_t, StoredShare> Shares;
  std::uint64_t Doubts = 0; ///< Those of all its shares.
  /// It ran an image that has been rebuilt, and has not run the new build.
  bool IsOutdated = false;
};

using ShareOwners = std::vector<const ShareOwner *>;

struct DividedProfile {
  /// Whole was made of Builds. Replaced are the builds that it leaves out.
  DividedProfile(Profile Whole, Contents Builds, const Contents &Replaced);

  /// The counts of some labels, or of some ranks. It has no samples, and no
  /// targets of indirect calls, as shares hold neither.
  Profile select(const ShareOwners &Chosen) const;

  Profile Whole;
  std::vector<ShareOwner> Labels; ///< By name.
  std::vector<ShareOwner> Ranks;  ///< By number.
  /// For each module of each build, where its counters start in a share.
  std::vector<std::vector<std::uint64_t>> FirstWords;
  /// Some code may have run without leaving a count.
  bool LacksCounts = false;
  std::vector<bool> IsProgram; ///< For each build. If not, it is a library.
};

/// As readProfiles. Shares know nothing of threads, so none may be chosen.
llvm::Expected<DividedProfile>
readDividedProfile(llvm::ArrayRef<std::string> Paths,
                   const ReadOptions &Options);

} // namespace profcc

#endif
