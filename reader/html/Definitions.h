// A file's coverage, divided among the functions that the file defines.

#ifndef PROFCC_READER_HTML_DEFINITIONS_H
#define PROFCC_READER_HTML_DEFINITIONS_H

#include "reader/coverage/CoverageReport.h"

namespace profcc::html {

/// A function as it is written, with all its instances.
struct Definition {
  /// None for lines that are part of a function from another file.
  const Function *First = nullptr;
  SourceLine Where;
  Coverage Ran;
};

/// Each line and each branch counts once, so the parts add up to File.totals().
/// A line that a lambda shares with the function around it is the latter's.
std::vector<Definition> divideAmongDefinitions(const FileCoverage &File);

} // namespace profcc::html

#endif
