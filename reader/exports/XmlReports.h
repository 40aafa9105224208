// What Cobertura's and SonarQube's reports have in common.

#ifndef PROFCC_READER_EXPORTS_XMLREPORTS_H
#define PROFCC_READER_EXPORTS_XMLREPORTS_H

#include "reader/coverage/CoverageReport.h"

namespace profcc {

/// For an attribute or an element.
std::string xmlEscaped(llvm::StringRef Text);

struct ReportedFile {
  std::string Path; ///< From the root, if it lies below that.
  bool IsSystem = false;
  const FileCoverage *File = nullptr;
};

struct RootedFiles {
  std::string Root; ///< With its last slash, or empty.
  std::vector<ReportedFile> Files;
};

/// A service looks files up by their path in the repository. So the root is the
/// top of the Git checkout that holds the current folder, or else the deepest
/// folder that holds all but the system headers.
RootedFiles nameFromRoot(const Model &M, const CoverageReport &Report);

} // namespace profcc

#endif
