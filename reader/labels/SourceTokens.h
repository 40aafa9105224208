// Cuts C or C++ text into tokens, well enough to tell a change of code from one
// of comments or layout, and to match braces.

#ifndef PROFCC_READER_LABELS_SOURCETOKENS_H
#define PROFCC_READER_LABELS_SOURCETOKENS_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <vector>

namespace profcc {

/// A whole directive is one token, and so is a run of operators, such as "=-".
struct SourceToken {
  llvm::StringRef Text;
  std::uint32_t Line; ///< On which it starts.

  bool isDirective() const { return Text.starts_with("#"); }
  bool operator==(llvm::StringRef Other) const { return Text == Other; }
};

/// The tokens refer to Text, whose lines end in LF or CRLF.
std::vector<SourceToken> cutIntoTokens(llvm::StringRef Text);

} // namespace profcc

#endif
