// The counts of source lines, added up across functions.

#ifndef PROFCC_READER_MODEL_LINES_H
#define PROFCC_READER_MODEL_LINES_H

#include "reader/model/Model.h"

namespace profcc {

/// It has the qualifiers of all the functions on the line.
struct LineCount : Amounts, Qualifiers {
  std::uint32_t Line = 0;
  std::uint64_t Count = 0;
};

struct FileLines {
  std::uint32_t File = 0;
  std::vector<LineCount> Lines; ///< Those that have code, in order.
};

/// The lines of one file on which the functions have code, in order.
std::vector<LineCount> countLinesIn(std::uint32_t File, FunctionList Functions);

/// Every file in which one of the functions has code, in the model's order.
std::vector<FileLines> countLines(const Model &M, FunctionList Functions);

/// Which of a function's Lines takes the amounts of code at Where. That is
/// Where itself if it has a count. A closing brace has none, so what its
/// destructors cost goes to the nearest earlier line that ran, or else to the
/// line at which the function Starts. Null if there are no lines.
FunctionLine *lineFor(llvm::MutableArrayRef<FunctionLine> Lines,
                      SourceLine Start, SourceLine Where);

} // namespace profcc

#endif
