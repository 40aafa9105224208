// A build compiles thousands of files with one profile. The first compile
// solves the profile and writes an *index* of it, in which each of the others
// looks up its own functions by name, in time that does not depend on the
// profile's size.
//
// An index is a hash table: the offsets at which its buckets start and end, and
// then the buckets. Bucket 0 has a stamp and what all compiles need, and the
// others have functions. Each starts with a hash of its bytes. It is only a
// cache, so its layout may change with any release.

#ifndef PROFCC_DRIVER_FEEDBACK_FEEDBACKINDEX_H
#define PROFCC_DRIVER_FEEDBACK_FEEDBACKINDEX_H

#include "driver/feedback/SolvedProfile.h"

#include "llvm/Support/raw_ostream.h"

namespace profcc {

/// Stamp says which state of the profile it is of.
void writeIndex(llvm::raw_ostream &Out, const SolvedProfile &Counts,
                llvm::StringRef Stamp);

/// Nothing if the index has another stamp, or what was needed of it is damaged.
std::optional<RecordedProfile> lookUp(llvm::ArrayRef<std::uint8_t> Index,
                                      llvm::StringRef Stamp,
                                      llvm::ArrayRef<llvm::StringRef> Names);

} // namespace profcc

#endif
