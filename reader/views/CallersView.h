// `profread callers`: the calls into and out of a function, site by site.

#ifndef PROFCC_READER_VIEWS_CALLERSVIEW_H
#define PROFCC_READER_VIEWS_CALLERSVIEW_H

#include "reader/views/View.h"

namespace profcc {

/// Shows the functions that Pattern names, counted or only called. The filters
/// keep a call if they let either of its ends through.
llvm::Error showCallers(const View &V, llvm::StringRef Pattern);

} // namespace profcc

#endif
