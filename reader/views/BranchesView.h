// `profread branches`: how often each choice was made, and which way it went.

#ifndef PROFCC_READER_VIEWS_BRANCHESVIEW_H
#define PROFCC_READER_VIEWS_BRANCHESVIEW_H

#include "reader/views/View.h"

namespace profcc {

void showBranches(const View &V);

} // namespace profcc

#endif
