// What coverage measures, besides what the filter says.

#ifndef PROFCC_READER_COVERAGE_COVERAGEOPTIONS_H
#define PROFCC_READER_COVERAGE_COVERAGEOPTIONS_H

#include <string>

namespace profcc {

struct CoverageOptions {
  bool ObeyComments = true; ///< Such as LCOV_EXCL_LINE.
  bool AssertBranches = true;
  bool SystemHeaders = false;
  bool ByMasking = false; ///< Otherwise MC/DC is by unique cause.
  /// The model also has the code that was built and never ran.
  bool HasBuiltCode = false;
  /// A unified diff, whose added lines are the only ones that count. "-" is
  /// standard input, and the empty path is no patch.
  std::string Patch;
};

} // namespace profcc

#endif
