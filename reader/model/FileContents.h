// The model by source file, for the outputs that follow the source.

#ifndef PROFCC_READER_MODEL_FILECONTENTS_H
#define PROFCC_READER_MODEL_FILECONTENTS_H

#include "reader/model/Branches.h"
#include "reader/model/Coverage.h"
#include "reader/model/Lines.h"

namespace profcc {

struct OwnedBranch : Branch {
  const Function *Owner = nullptr;
};

/// What has a line in one file. A function's code may be spread over several.
struct FileContents {
  std::uint32_t File = 0;
  std::vector<const Function *> Functions; ///< Those that start here, by line.
  std::vector<LineCount> Lines;
  std::vector<OwnedBranch> Branches; ///< By line, column and function.

  Coverage coverage() const;
};

/// Every file in which one of the functions has code, in the model's order.
std::vector<FileContents> groupByFile(const Model &M, FunctionList Functions);

} // namespace profcc

#endif
