// The text of a source file, as it is on this machine now.

#ifndef PROFCC_READER_SOURCES_SOURCETEXT_H
#define PROFCC_READER_SOURCES_SOURCETEXT_H

#include "reader/sources/Files.h"

namespace profcc {

/// Larger files are refused.
constexpr std::uint64_t MaxSourceSize = std::uint64_t{256} << 20;

struct SourceText {
  std::string Path;     ///< Where it was read from.
  bool Changed = false; ///< It is not the text that was compiled.
  /// Line N is Lines[N - 1], in valid UTF-8, without line ending or byte-order
  /// mark. Tabs and control characters are left for the output to deal with.
  std::vector<std::string> Lines;
};

/// A file that only a #line directive ever named is taken out of the compiled
/// file, or out of one that this includes with quotes. Changes to the latter go
/// unnoticed. An error names the path and the cause. Lines may be left empty if
/// the text does not have OnlyWith in it.
llvm::Expected<SourceText> readSource(const SourceFile &File,
                                      llvm::StringRef OnlyWith = "");

} // namespace profcc

#endif
