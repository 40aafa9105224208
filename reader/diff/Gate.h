// Passes or fails a change by how much it made the program grow in cost.

#ifndef PROFCC_READER_DIFF_GATE_H
#define PROFCC_READER_DIFF_GATE_H

#include "reader/diff/Comparison.h"

namespace profcc {

/// All in percent.
struct Thresholds {
  std::optional<double> Total;    ///< The greatest growth that passes.
  std::optional<double> Function; ///< The same, for any one function.
  /// Functions with a smaller share of the new total are too small to matter.
  double LeastShare = 1;
  /// The obstacles to overlook, of obstacleKinds().
  std::vector<std::string> Despite;
};

/// Returns an error for each obstacle or, if there is none, for each threshold
/// that is exceeded and each way in which cost may have missed some growth.
/// Without a threshold everything passes.
llvm::Error judge(const Comparison &Changes, const ComparedProfile &Old,
                  const ComparedProfile &New, Measure By,
                  const Thresholds &Limits);

} // namespace profcc

#endif
