// `profread decisions`: which conditions were shown to decide alone, and which
// vectors the tests still need.

#ifndef PROFCC_READER_VIEWS_DECISIONSVIEW_H
#define PROFCC_READER_VIEWS_DECISIONSVIEW_H

#include "reader/views/CoverageView.h"

namespace profcc {

/// Also returns an error if the goal for MC/DC is missed.
llvm::Error showDecisions(const View &V, const CoverageGoals &Goals);

} // namespace profcc

#endif
