// The names that people know functions by. Nothing is cached: demangle only
// what is shown.

#ifndef PROFCC_READER_MODEL_NAMES_H
#define PROFCC_READER_MODEL_NAMES_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace profcc {

/// The demangled name, as in "int ns::Box<int>::get<2>(char) const".
std::string displayName(llvm::StringRef LinkageName);

/// Without return type and parameters, as in "ns::Box<int>::get<2>".
std::string qualifiedName(llvm::StringRef LinkageName);

/// Without template arguments either, as in "ns::Box<>::get<>". The instances
/// of one template share this name and their Function::Where.
std::string foldedName(llvm::StringRef LinkageName);

/// For a label: the qualified name if it is short, or else the folded one, cut
/// to its last 60 bytes or so.
std::string briefName(llvm::StringRef LinkageName);

} // namespace profcc

#endif
