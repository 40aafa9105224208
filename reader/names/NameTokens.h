// Splits a demangled name, in which not every angle is a bracket.
// "f<(1>2)>" has one pair of angle brackets, and "operator<<" has none.

#ifndef PROFCC_READER_NAMES_NAMETOKENS_H
#define PROFCC_READER_NAMES_NAMETOKENS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace profcc {

/// Takes the next word or sign off Name. Those that only look like brackets
/// come whole: "operator<<", "->", "(anonymous namespace)", "()" and "<>".
llvm::StringRef takeToken(llvm::StringRef &Name);

/// Name follows the token Opening, which is "<" or "(". Takes off all up to the
/// matching bracket, and that too.
void skipBrackets(llvm::StringRef &Name, llvm::StringRef Opening);

/// The name, and what is left of it after each of its scopes: "a::b::f", "b::f"
/// and "f". They refer to Name.
std::vector<llvm::StringRef> withFewerScopes(llvm::StringRef Name);

// A name is made shorter in two ways, wherever it is shown: brackets are
// emptied, and then scopes are dropped.

struct Brackets {
  bool AreAngles = false; ///< If not, they are parentheses.
  unsigned Depth = 0;     ///< The number of angle brackets around them.
  std::size_t Start = 0,
              End = 0; ///< In the name, with the brackets themselves.
};

/// Puts Mark in the place of all that stands in the brackets that Empties
/// picks.
std::string emptyBrackets(llvm::StringRef Name, llvm::StringRef Mark,
                          llvm::function_ref<bool(Brackets)> Empties);

/// Drops outer scopes, of at most MostBytes, until the rest fits in Width
/// columns.
llvm::StringRef dropScopes(llvm::StringRef Name, std::size_t Width,
                           std::size_t MostBytes = SIZE_MAX);

/// Without any of these words.
std::string without(llvm::StringRef Name,
                    llvm::ArrayRef<llvm::StringRef> Words);

} // namespace profcc

#endif
