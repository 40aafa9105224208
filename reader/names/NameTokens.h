// Splits a demangled name, in which not every angle is a bracket.
// "f<(1>2)>" has one pair of angle brackets, and "operator<<" has none.

#ifndef PROFCC_READER_NAMES_NAMETOKENS_H
#define PROFCC_READER_NAMES_NAMETOKENS_H

#include "llvm/ADT/StringRef.h"

namespace profcc {

/// Takes the next word or sign off Name. Those that only look like brackets
/// come whole: "operator<<", "->", "(anonymous namespace)", "()" and "<>".
llvm::StringRef takeToken(llvm::StringRef &Name);

/// Name follows the token Opening, which is "<" or "(". Takes off all up to the
/// matching bracket, and that too.
void skipBrackets(llvm::StringRef &Name, llvm::StringRef Opening);

} // namespace profcc

#endif
