// What changed between two profiles, which may be of different builds.
//
// Functions are paired by name and file, and those left over by name alone
// where that is not ambiguous, so the builds may come from different folders.
// Lines are paired within a function by what they hold, since any edit above a
// line changes its number.

#ifndef PROFCC_READER_VIEWS_COMPARISON_H
#define PROFCC_READER_VIEWS_COMPARISON_H

#include "reader/views/View.h"

namespace profcc {

/// A function or a line in both profiles. A side where it is missing counts 0.
struct Change {
  struct Side {
    bool Present = false;
    std::uint64_t Count = 0; ///< Entries, for a function.
    std::uint64_t Work = 0;
    Marks Qualified;
  };

  Side Old;
  Side New;
  llvm::StringRef Name; ///< The linkage name of the function.
  llvm::StringRef File; ///< In the new build, if it is present there.
  std::uint32_t Line = 0;
  std::uint32_t OldLine = 0;

  /// Whether a flag has a part in it, so that only running or not compares.
  bool ranOnly() const {
    return Old.Qualified.RanOnly || New.Qualified.RanOnly;
  }
};

/// Only what differs. It refers to the strings of both models.
struct Comparison {
  Change Total; ///< The sums over all functions, changed or not.
  std::vector<Change> Functions;
  std::vector<Change> Lines;
};

Comparison compare(const View &Old, const View &New);

/// Pairs equal elements in order, as many as possible. Returns, for each
/// element of New, the index of its partner in Old, if it has one.
std::vector<std::optional<std::size_t>>
alignSequences(llvm::ArrayRef<std::size_t> Old,
               llvm::ArrayRef<std::size_t> New);

} // namespace profcc

#endif
