// Coverage by folder.

#ifndef PROFCC_READER_COVERAGE_FOLDERS_H
#define PROFCC_READER_COVERAGE_FOLDERS_H

#include "reader/coverage/CoverageReport.h"

namespace profcc {

struct FolderCoverage {
  std::string Path; ///< "." for the start of relative paths.
  Coverage Totals;  ///< Of all the files below it, at any depth.
};

/// By path. A folder that holds nothing but one other folder is left out, since
/// it would only repeat that one's figures.
std::vector<FolderCoverage> sumByFolder(const Model &M,
                                        const CoverageReport &Report);

} // namespace profcc

#endif
