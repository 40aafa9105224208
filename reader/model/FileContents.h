// The model by source file, for the outputs that follow the source.

#ifndef PROFCC_READER_MODEL_FILECONTENTS_H
#define PROFCC_READER_MODEL_FILECONTENTS_H

#include "reader/model/Branches.h"
#include "reader/model/Coverage.h"
#include "reader/model/Filter.h"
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

// Below, Functions are those that Keep selects. The result has each file that
// Keep selects and that has code, in the model's order, with all of its lines:
// also those that are part of a function from another file.

std::vector<FileLines>
countSelectedLines(const Model &M, FunctionList Functions, const Filter &Keep);

std::vector<FileContents> groupByFile(const Model &M, FunctionList Functions,
                                      const Filter &Keep = {});

} // namespace profcc

#endif
