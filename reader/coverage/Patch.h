// Reads a unified diff, as `git diff` and `diff -u` write it.

#ifndef PROFCC_READER_COVERAGE_PATCH_H
#define PROFCC_READER_COVERAGE_PATCH_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <string>
#include <vector>

namespace profcc {

struct PatchedFile {
  /// What its path may be, relative to the folder that the diff was made in.
  /// For "b/src/a.c" that is "b/src/a.c" and "src/a.c".
  std::vector<std::string> Names;
  /// The text of each added line, by its number in the new file.
  std::map<std::uint32_t, llvm::StringRef> Added;
  /// Those of the other lines of its hunks, by their number in the old file.
  std::map<std::uint32_t, llvm::StringRef> Removed, Context;
  /// It is new, removed, renamed or binary, or only its mode changes.
  bool ChangesWholeFile = false;
};

/// The files to which the diff adds lines. They refer to Text. An empty text is
/// an empty diff, and an error names the line and the cause.
llvm::Expected<std::vector<PatchedFile>> parsePatch(llvm::StringRef Text);

/// The same, but with every file that the diff changes in any way.
llvm::Expected<std::vector<PatchedFile>> parseWholePatch(llvm::StringRef Text);

} // namespace profcc

#endif
