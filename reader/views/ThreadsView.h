// `profread threads`: what each group of threads did, and which groups --thread
// chooses.

#ifndef PROFCC_READER_VIEWS_THREADSVIEW_H
#define PROFCC_READER_VIEWS_THREADSVIEW_H

#include "reader/views/View.h"

namespace profcc {

/// Makes Options keep only the threads that one of the patterns matches, if
/// there are any patterns. Reading then fails if one of them matches nothing.
void chooseThreads(ReadOptions &Options, std::vector<std::string> Patterns);

using Solver = llvm::function_ref<llvm::Error(Model &, Profile)>;

/// Calls Solve with one model for each group of threads in turn.
llvm::Error showThreads(llvm::ArrayRef<std::string> Paths,
                        const ReadOptions &Reading, Solver Solve,
                        const ViewOptions &Options, const Terminal &Out);

} // namespace profcc

#endif
