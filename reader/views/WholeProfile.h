// `profread --json`: every count of every function, block, edge and line.

#ifndef PROFCC_READER_VIEWS_WHOLEPROFILE_H
#define PROFCC_READER_VIEWS_WHOLEPROFILE_H

#include "reader/views/View.h"

namespace profcc {

/// Every count is an integer, so here a flag is 0 or 1 in an object that is
/// marked "ran_only".
void showWholeProfile(const View &V);

} // namespace profcc

#endif
