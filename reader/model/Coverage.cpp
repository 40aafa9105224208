#include "reader/model/Coverage.h"

#include "reader/model/FileContents.h"

namespace profcc {

Coverage measureCoverage(const Model &M, FunctionList Functions) {
  Coverage Total;
  for (const FileContents &File : groupByFile(M, Functions))
    Total += File.coverage();
  return Total;
}

} // namespace profcc
