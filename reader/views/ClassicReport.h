// `profread --classic`: the report in the layout of llvm-prof.

#ifndef PROFCC_READER_VIEWS_CLASSICREPORT_H
#define PROFCC_READER_VIEWS_CLASSICREPORT_H

#include "reader/views/View.h"

namespace profcc {

/// The layout cannot show notes or flags, so standard error tells of those.
/// Returns the functions that own a block that it listed.
std::vector<const Function *> showClassicReport(const View &V);

/// Starts a section other than the first.
void printClassicTitle(const Terminal &Out, llvm::StringRef Title);

} // namespace profcc

#endif
