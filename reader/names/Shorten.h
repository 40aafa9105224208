// Fits names and paths into a column, giving up the least telling parts first.
// The arguments are printable text, and what is left out reads "...".

#ifndef PROFCC_READER_NAMES_SHORTEN_H
#define PROFCC_READER_NAMES_SHORTEN_H

#include "llvm/ADT/StringRef.h"

#include <cstddef>
#include <string>

namespace profcc {

/// Drops from a demangled name its return type, then template arguments and
/// parameters, then outer scopes. The function's own name goes last.
std::string shortenName(llvm::StringRef Name, std::size_t Columns);

/// Drops leading folders, so that the file's name and a line number stay.
std::string shortenPath(llvm::StringRef Path, std::size_t Columns);

/// Drops the start.
std::string shortenStart(llvm::StringRef Text, std::size_t Columns);

/// Drops the end.
std::string shortenText(llvm::StringRef Text, std::size_t Columns);

} // namespace profcc

#endif
