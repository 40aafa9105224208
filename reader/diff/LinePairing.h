// Which lines of two builds of a function are the same line. The old text is
// gone, and any edit above a line changes its number.

#ifndef PROFCC_READER_DIFF_LINEPAIRING_H
#define PROFCC_READER_DIFF_LINEPAIRING_H

#include "reader/model/Model.h"

#include <optional>

namespace profcc {

struct LineTraits {
  /// A hash of its calls and branches, or 0.
  std::size_t Actions = 0;
  /// A hash of the blocks that last started on it or above it. An edit nearby
  /// may change this and the count, so they weigh less.
  std::size_t Blocks = 0;
  std::uint64_t Count = 0;
};

/// One for each of F's lines.
std::vector<LineTraits> traitsOfLines(const Function &F);

/// For each new line, the index of the old one that it is, if any.
using Partners = std::vector<std::optional<std::size_t>>;

/// Pairs lines in order, so that they agree in as much as possible.
Partners pairLines(llvm::ArrayRef<LineTraits> Old,
                   llvm::ArrayRef<LineTraits> New);

} // namespace profcc

#endif
