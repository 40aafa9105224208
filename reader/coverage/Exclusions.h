// The comments with which projects keep code out of lcov's and gcovr's figures,
// such as LCOV_EXCL_LINE. docs/coverage.md lists them.

#ifndef PROFCC_READER_COVERAGE_EXCLUSIONS_H
#define PROFCC_READER_COVERAGE_EXCLUSIONS_H

#include "reader/coverage/CoverageReport.h"
#include "reader/sources/SourceText.h"

namespace profcc {

/// Each such comment has these letters.
constexpr llvm::StringLiteral ExclusionSign = "_EXCL_";

/// Leaves out what the comments of a file exclude. Adds a
/// note wherever that may not be what their author meant. Returns the lines
/// that it left out.
std::vector<std::uint32_t> applyExclusions(const SourceText &Source,
                                           FileCoverage &File,
                                           std::vector<Note> &Notes);

} // namespace profcc

#endif
