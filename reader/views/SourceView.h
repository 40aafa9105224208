// `profread source`: source text with counts in the margin.

#ifndef PROFCC_READER_VIEWS_SOURCEVIEW_H
#define PROFCC_READER_VIEWS_SOURCEVIEW_H

#include "reader/views/View.h"

namespace profcc {

/// Pattern names functions or, failing that, files.
llvm::Error showSource(const View &V, llvm::StringRef Pattern);

} // namespace profcc

#endif
