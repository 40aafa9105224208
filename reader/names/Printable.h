// Names, paths and source lines can hold any bytes. This makes them text.

#ifndef PROFCC_READER_NAMES_PRINTABLE_H
#define PROFCC_READER_NAMES_PRINTABLE_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace profcc {

/// Replaces each byte that is not UTF-8, such as one of Latin-1, by U+FFFD.
std::string validUtf8(llvm::StringRef Text);

/// Makes a name, a path or a line fit to print: valid UTF-8, in which each
/// control character but the tab is spelled out, as in "\x1B".
std::string printable(llvm::StringRef Text);

/// For a path that another program will open. Its bytes stay as they are,
/// unless it has a control character, which could end the line that it is
/// written on.
std::string pathOnOneLine(llvm::StringRef Path);

/// The columns that printable text takes.
std::size_t columnsOf(llvm::StringRef Text);

} // namespace profcc

#endif
