// Words for what a user should know of the counts.

#ifndef PROFCC_READER_PROFILE_NOTES_H
#define PROFCC_READER_PROFILE_NOTES_H

#include "reader/profile/Contents.h"
#include "reader/profile/Profile.h"

#include <optional>

namespace profcc {

/// Says which builds of the Catalog, read from Paths, were left out as old.
Note describeOldBuilds(const Contents &Catalog, const BuildSet &Old,
                       llvm::ArrayRef<std::string> Paths);

/// Says where the counts are lost, saturated, still changing or cut off.
std::vector<Note> describeInexactness(const Contents &Builds);

/// Says that flags are left out of the counts of single threads, if there are
/// any.
std::optional<Note> describeSharedFlags(const Contents &Builds);

} // namespace profcc

#endif
