// Reads a profile file that is already open. Most callers want addFile, in
// Contents.h.

#ifndef PROFCC_READER_PROFILE_READING_H
#define PROFCC_READER_PROFILE_READING_H

#include "reader/profile/Contents.h"
#include "reader/profile/OpenProfile.h"

namespace profcc {

/// All that the profile and its live files hold now, whatever resets there have
/// been. Of two such readings, the earlier can always be subtracted from the
/// later.
llvm::Expected<Contents> readSinceCreation(OpenProfile &Profile);

/// Adds to Sum what a merge must write in this profile's place, which leaves
/// out the runs that go on. If there are any, the counts are not reduced by the
/// profile's baseline; that is returned instead, for the new profile to have.
llvm::Expected<std::vector<std::uint8_t>>
addSettled(OpenProfile &Profile, const BuildSet &Skipped, Contents &Sum);

/// Puts "Path: " in front of an error's message.
llvm::Error withPath(llvm::StringRef Path, llvm::Error Result);

} // namespace profcc

#endif
