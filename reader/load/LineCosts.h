// Turns the charges of a model into the instructions and the cost of its
// functions, lines and blocks.

#ifndef PROFCC_READER_LOAD_LINECOSTS_H
#define PROFCC_READER_LOAD_LINECOSTS_H

#include "reader/model/Model.h"

namespace profcc {

/// Whose cost inlined code is.
enum class InlinedCode { KeepsItsName, FoldedIntoHolder };

/// Sets every Instructions, Cost and UncountedCalls in the model anew.
void shareOutCharges(Model &M, InlinedCode Inlined);

} // namespace profcc

#endif
