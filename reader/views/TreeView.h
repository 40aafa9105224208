// `profread tree`: the calls from the top down, with inclusive cost.

#ifndef PROFCC_READER_VIEWS_TREEVIEW_H
#define PROFCC_READER_VIEWS_TREEVIEW_H

#include "reader/views/View.h"

namespace profcc {

/// Starts at the functions that Pattern names or, if it is empty, at all that
/// are entered from outside. What the filters hide is added to its callers.
llvm::Error showTree(const View &V, llvm::StringRef Pattern);

} // namespace profcc

#endif
