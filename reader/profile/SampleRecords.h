// Reads and writes the records that hold a profile's samples.

#ifndef PROFCC_READER_PROFILE_SAMPLERECORDS_H
#define PROFCC_READER_PROFILE_SAMPLERECORDS_H

#include "format/file/ReaderRecords.h"
#include "reader/profile/Contents.h"
#include "reader/profile/OpenProfile.h"

namespace profcc {

/// Gives the builds, which have all their counts since the profile was created,
/// their samples. File is null for a profile that has only live files.
llvm::Error readSamples(InputFile *File, Contents &Builds);

/// The record of a build that is written anew, and what follows it. Nothing if
/// none of its runs was sampled.
std::optional<std::pair<layout::SamplesRecord, std::vector<std::uint8_t>>>
recordOfSamples(std::uint64_t Key, const StoredBuild &Build);

/// Adds to a profile that is open to change. Runs has, by build, how many more
/// of its processes are sampled ones. A kill leaves each build's samples either
/// as they were or complete.
llvm::Error addSamples(OpenProfile &Profile, const SamplesByThread &New,
                       const std::map<std::uint64_t, std::uint64_t> &Runs);

/// Drops all samples, damaged or not, from a profile that is open to change.
llvm::Error clearSamples(OpenProfile &Profile);

} // namespace profcc

#endif
