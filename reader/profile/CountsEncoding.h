// The contents of the records in format/file/ReaderRecords.h.

#ifndef PROFCC_READER_PROFILE_COUNTSENCODING_H
#define PROFCC_READER_PROFILE_COUNTSENCODING_H

#include "reader/profile/Contents.h"

#include "llvm/ADT/ArrayRef.h"

namespace profcc {

/// The build's cuts, keyed counts and further names of threads. Empty if it has
/// none.
std::vector<std::uint8_t> encodeSupplement(const StoredBuild &Build);
/// Adds them to a build whose banks have been read.
llvm::Error addSupplement(llvm::ArrayRef<std::uint8_t> Bytes,
                          StoredBuild &Build);

/// All that subtract() needs of an earlier reading.
std::vector<std::uint8_t> encodeBaseline(const Contents &Builds);
/// Decodes those of the builds that Later has, and checks that they fit it.
llvm::Expected<Contents> decodeBaseline(llvm::ArrayRef<std::uint8_t> Bytes,
                                        const Contents &Later);

} // namespace profcc

#endif
