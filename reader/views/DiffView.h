// `profread diff`: the largest changes between two profiles.

#ifndef PROFCC_READER_VIEWS_DIFFVIEW_H
#define PROFCC_READER_VIEWS_DIFFVIEW_H

#include "reader/views/View.h"

namespace profcc {

/// The greatest growth in work that passes, in percent.
struct Thresholds {
  std::optional<double> Total;
  std::optional<double> Function; ///< Of any that ran in the old profile.
};

/// Shows the changes, and then returns an error for each threshold exceeded.
llvm::Error showDiff(const View &Old, const View &New,
                     const Thresholds &Limits);

} // namespace profcc

#endif
