// An amalgamation is many files pasted into one, with #line directives that
// name them. Counts belong to those names, although only the whole may be on
// disk.

#ifndef PROFCC_READER_SOURCES_AMALGAMATION_H
#define PROFCC_READER_SOURCES_AMALGAMATION_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace profcc {

/// The lines that directives in Whole give to the file at Path, each under its
/// line number in that file. Empty if there are none.
std::vector<llvm::StringRef> extractPart(llvm::ArrayRef<llvm::StringRef> Whole,
                                         llvm::StringRef Path);

/// The files that the lines of the file at Path include with quotes, as they
/// are found without an include path.
std::vector<std::string> quotedIncludes(llvm::ArrayRef<llvm::StringRef> Lines,
                                        llvm::StringRef Path);

} // namespace profcc

#endif
