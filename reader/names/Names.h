// The names that people know functions by. Nothing is cached: demangle only
// what is shown.

#ifndef PROFCC_READER_NAMES_NAMES_H
#define PROFCC_READER_NAMES_NAMES_H

#include "reader/names/NameTokens.h"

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

constexpr std::size_t LongestBriefName = 60;

/// For a label. To fit in Width bytes, the qualified name loses its template
/// arguments and then its outer scopes. The rest is cut at LongestBriefName.
std::string briefName(llvm::StringRef LinkageName,
                      std::size_t Width = LongestBriefName);

} // namespace profcc

#endif
