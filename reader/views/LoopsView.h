// `profread loops`: how often each loop was reached and how long it ran.

#ifndef PROFCC_READER_VIEWS_LOOPSVIEW_H
#define PROFCC_READER_VIEWS_LOOPSVIEW_H

#include "reader/views/View.h"

namespace profcc {

void showLoops(const View &V);

} // namespace profcc

#endif
