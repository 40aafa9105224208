// The counts of source lines, added up across functions.

#ifndef PROFCC_READER_MODEL_LINES_H
#define PROFCC_READER_MODEL_LINES_H

#include "reader/model/Model.h"

namespace profcc {

struct LineCount {
  std::uint32_t Line = 0;
  /// Some code on the line has only flags, so Count is 1 if it ran, else 0.
  bool RanOnly = false;
  bool LowerBound = false;  ///< As of some function on the line.
  bool Approximate = false; ///< Likewise.
  std::uint64_t Count = 0;
  std::uint64_t Work = 0;
  std::uint64_t Instructions = 0;
  std::uint64_t Cost = 0;
};

struct FileLines {
  std::uint32_t File = 0;
  std::vector<LineCount> Lines; ///< Those that have code, in order.
};

/// Every file in which one of the functions has code, in the model's order.
std::vector<FileLines> countLines(const Model &M, FunctionList Functions);

/// The line of F that takes the work or cost of code at Where. That is Where
/// itself if it has a count. A closing brace has none, so what its destructors
/// cost goes to the nearest earlier line that ran, or else to F's first line.
/// Null if F has no lines.
FunctionLine *lineFor(Function &F, SourceLine Where);

} // namespace profcc

#endif
