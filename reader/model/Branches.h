// The choices that the source makes, without those that the compiler adds for
// exceptions, cleanups and coroutines.

#ifndef PROFCC_READER_MODEL_BRANCHES_H
#define PROFCC_READER_MODEL_BRANCHES_H

#include "reader/model/Model.h"

#include "llvm/ADT/SmallVector.h"

namespace profcc {

struct Branch {
  enum Form : std::uint8_t { Condition, Switch, Computed };

  Form Kind = Condition;
  std::uint32_t Block = 0; ///< The block that ends with it.
  SourceLine Where;        ///< Line 0 if it has no place.
  std::uint32_t Column = 0;
  /// The sum of its arms; in a RanOnly function, whether any was taken.
  std::uint64_t Count = 0;
  /// At least two edges of the function: true before false, the default last.
  llvm::SmallVector<const Edge *, 2> Arms;
};

/// In the order of their blocks.
std::vector<Branch> findBranches(const Function &F);

/// "true", "false", "case 1, 2", "default", or "to" and the target's name.
std::string armLabel(const Function &F, const Edge &Arm);

} // namespace profcc

#endif
