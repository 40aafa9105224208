// The coverage of a change: of the lines that a diff adds.

#ifndef PROFCC_READER_COVERAGE_PATCHCOVERAGE_H
#define PROFCC_READER_COVERAGE_PATCHCOVERAGE_H

#include "reader/coverage/CoverageReport.h"

namespace profcc {

/// Leaves in the report only the lines that the diff at Path adds or changes.
/// "-" is standard input. Adds a note for a C or C++ file that the model lacks,
/// and for one whose text is not what the diff makes of it.
llvm::Error narrowToPatch(CoverageReport &Report, const Model &M,
                          llvm::StringRef Path);

} // namespace profcc

#endif
