// `profread coverage`: how many lines, functions and branches ran, and MC/DC.

#ifndef PROFCC_READER_VIEWS_COVERAGEVIEW_H
#define PROFCC_READER_VIEWS_COVERAGEVIEW_H

#include "reader/views/CoverageGate.h"
#include "reader/views/Page.h"

namespace profcc {

/// The coverage that the view's options ask for. Fails on an unusable patch.
llvm::Expected<CoverageReport> coverageOf(const View &V);

/// Shows the coverage, and returns an error for each goal that it misses.
llvm::Error showCoverage(const View &V, const CoverageGoals &Goals);

/// The same errors alone.
llvm::Error checkCoverage(const View &V, const CoverageGoals &Goals);

/// The table of files and their total, as a section of another page.
void printCoverage(Page &Text, const View &V);

/// The totals in one sentence.
void printCoverageSummary(Page &Text, const View &V);

} // namespace profcc

#endif
