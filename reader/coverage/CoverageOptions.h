// What coverage leaves out, besides what the filter does.

#ifndef PROFCC_READER_COVERAGE_COVERAGEOPTIONS_H
#define PROFCC_READER_COVERAGE_COVERAGEOPTIONS_H

#include <string>

namespace profcc {

struct CoverageOptions {
  bool ObeyComments = true; ///< Such as LCOV_EXCL_LINE.
  bool AssertBranches = true;
  /// A unified diff, whose added lines are the only ones that count. "-" is
  /// standard input, and the empty path is no patch.
  std::string Patch;
};

} // namespace profcc

#endif
