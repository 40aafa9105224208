// `profread functions`: how often each function was entered, and its cost.

#ifndef PROFCC_READER_VIEWS_FUNCTIONSVIEW_H
#define PROFCC_READER_VIEWS_FUNCTIONSVIEW_H

#include "reader/views/Output.h"

namespace profcc {

void showFunctions(const View &V);

/// The table alone, as a section of another page.
void listFunctions(Output &Out, const View &V);

/// Says how many of the functions never ran, if any did not.
void printNeverRan(Page &Text, FunctionList Functions);

} // namespace profcc

#endif
