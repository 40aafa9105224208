// Globs as users type them, for the options of both profcc and profread.

#ifndef PROFCC_READER_NAMES_PATTERNS_H
#define PROFCC_READER_NAMES_PATTERNS_H

#include "llvm/Support/GlobPattern.h"

#include <vector>

namespace profcc {

/// Braces give alternatives, as in "*.{c,h}". The text must outlive the glob.
llvm::Expected<llvm::GlobPattern> parseGlob(llvm::StringRef Text);

/// What a glob for files is tried on: each run of a path's components. Those of
/// "src/net/a.c" are "src", "src/net", "src/net/a.c", "net", "net/a.c" and
/// "a.c".
std::vector<llvm::StringRef> componentRuns(llvm::StringRef Path);

} // namespace profcc

#endif
