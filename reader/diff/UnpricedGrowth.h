// Finds the work that a change may have moved to where cost cannot see it.
//
// A call into a library that is not counted has a price from a table, or none.
// If a change makes more calls that have none, any amount of work can hide in
// them: one call of `qsort` may do all that a counted loop did before.

#ifndef PROFCC_READER_DIFF_UNPRICEDGROWTH_H
#define PROFCC_READER_DIFF_UNPRICEDGROWTH_H

#include "reader/diff/Comparison.h"
#include "reader/diff/Difference.h"

namespace profcc {

struct UnpricedGrowth {
  /// A linkage name. Empty for calls through pointers that left counted code.
  llvm::StringRef Callee;
  Difference Calls;
  bool HasTypicalPrice = false;
};

/// The callees whose calls grew by more than Percent, and could have added more
/// than Room to the cost. Those with the most added calls come first.
std::vector<UnpricedGrowth> findUnpricedGrowth(const ComparedProfile &Old,
                                               const ComparedProfile &New,
                                               double Percent, double Room);

} // namespace profcc

#endif
