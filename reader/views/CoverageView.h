// `profread coverage`: how many lines, functions and branches ran.

#ifndef PROFCC_READER_VIEWS_COVERAGEVIEW_H
#define PROFCC_READER_VIEWS_COVERAGEVIEW_H

#include "reader/views/Page.h"

namespace profcc {

void showCoverage(const View &V);

/// The table of files and their total, as a section of another page.
void printCoverage(Page &Text, const View &V);

/// The totals in one sentence.
void printCoverageSummary(Page &Text, const View &V);

/// The least coverage that passes, in percent.
struct CoverageGoals {
  std::optional<double> Lines;
  std::optional<double> Functions;
  std::optional<double> Branches;
};

/// An error for each goal that was missed.
llvm::Error checkCoverage(const View &V, const CoverageGoals &Goals);

} // namespace profcc

#endif
