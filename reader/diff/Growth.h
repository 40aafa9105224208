// Which functions grew, once code that has only moved is set aside.
//
// Suppose that parse cost 100, and its inner half becomes a new function, scan.
// Then parse has given up 50, and scan is held to those 50: it passes if it
// costs 50, and has grown by 20% if it costs 60. Likewise, when scan is removed
// again, parse may take on what scan cost.

#ifndef PROFCC_READER_DIFF_GROWTH_H
#define PROFCC_READER_DIFF_GROWTH_H

#include "reader/diff/Comparison.h"

namespace profcc {

struct Growth {
  const Change *Row = nullptr;
  /// Its old amount, and what it has taken over from its callers or callees.
  std::uint64_t Before = 0;
  std::uint64_t After = 0; ///< More than Before.
};

/// In the order of Changes.Functions, to which the result refers.
std::vector<Growth> findGrowth(const Comparison &Changes, const Model &Old,
                               const Model &New, Measure By);

} // namespace profcc

#endif
