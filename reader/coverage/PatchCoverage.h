// The coverage of a change: of the lines that a diff adds.

#ifndef PROFCC_READER_COVERAGE_PATCHCOVERAGE_H
#define PROFCC_READER_COVERAGE_PATCHCOVERAGE_H

#include "reader/coverage/CoverageReport.h"

namespace profcc {

/// Leaves in the report only the lines that Options.Patch adds or changes. Adds
/// a doubt wherever the profile may be from before the patch.
llvm::Error narrowToPatch(CoverageReport &Report, const Model &M,
                          const Filter &Keep, const CoverageOptions &Options);

} // namespace profcc

#endif
