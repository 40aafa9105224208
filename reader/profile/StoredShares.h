// What each label and each MPI rank counted in a build, in memory.
// format/file/Shares.h says what a share is.

#ifndef PROFCC_READER_PROFILE_STOREDSHARES_H
#define PROFCC_READER_PROFILE_STOREDSHARES_H

#include "format/file/Shares.h"

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <map>
#include <string>

namespace profcc {

/// It stays encoded, as a profile may have thousands.
struct StoredShare {
  std::string Counts;
  std::uint64_t Doubts = 0; ///< As in layout::ShareRecord.

  /// From a word for each counter, and then for each flag.
  static StoredShare of(llvm::ArrayRef<std::uint64_t> Words);

  layout::ShareReader read() const { return {Counts.data(), Counts.size()}; }
  /// Whether it has no count past so many words.
  bool fits(std::uint64_t Words) const;
  void add(const StoredShare &More);
  /// No count goes below zero.
  void subtract(const StoredShare &Earlier);
};

using ShareName = std::pair<layout::ShareKind, std::string>;
using StoredShares = std::map<ShareName, StoredShare>;

} // namespace profcc

#endif
