// `profread diff`: the largest changes between two profiles.

#ifndef PROFCC_READER_VIEWS_DIFFVIEW_H
#define PROFCC_READER_VIEWS_DIFFVIEW_H

#include "reader/diff/Gate.h"
#include "reader/views/View.h"

namespace profcc {

/// Shows the changes, and then returns the verdict of the gate.
llvm::Error showDiff(const View &Old, const View &New,
                     const Thresholds &Limits);

} // namespace profcc

#endif
