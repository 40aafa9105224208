// Writes the counts as one of LLVM's sample profiles, for plain
// `clang -fprofile-sample-use`. That kind is keyed by function name and line,
// so it fits any build of the same source. The kind that -fprofile-instr-use
// takes is keyed by the counters of clang's own instrumentation, which we do
// not have.

#ifndef PROFCC_READER_EXPORTS_PROFDATA_H
#define PROFCC_READER_EXPORTS_PROFDATA_H

#include "reader/model/Model.h"

namespace profcc {

/// Fails if all the functions are RanOnly.
llvm::Error writeProfdata(llvm::raw_ostream &OS, FunctionList Functions);

} // namespace profcc

#endif
