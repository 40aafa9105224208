// Where the sampled time went, and what the counts make of it.

#ifndef PROFCC_READER_VIEWS_TIMEVIEW_H
#define PROFCC_READER_VIEWS_TIMEVIEW_H

#include "reader/views/Output.h"

namespace profcc {

/// `profread time`: the totals, then the functions, the slow lines, the calls
/// of libraries and the waits.
llvm::Error showTime(const View &V);

/// The same, as a part of the report.
void listTime(Output &Out, const View &V);

} // namespace profcc

#endif
