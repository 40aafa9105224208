// The comments with which projects keep code out of lcov's and gcovr's figures,
// such as LCOV_EXCL_LINE. docs/coverage.md lists them.

#ifndef PROFCC_READER_COVERAGE_EXCLUSIONS_H
#define PROFCC_READER_COVERAGE_EXCLUSIONS_H

#include "reader/coverage/CoverageReport.h"

namespace profcc {

/// Reads the source of a file, and leaves out what its comments exclude. Adds a
/// note wherever that may not be what their author meant. Returns the lines
/// that it left out.
std::vector<std::uint32_t> applyExclusions(const SourceFile &Compiled,
                                           FileCoverage &File,
                                           std::vector<Note> &Notes);

} // namespace profcc

#endif
