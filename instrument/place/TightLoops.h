// Unrolls the tight loops whose length is not known when they start, such as
// `while (*p) p++`.
//
// Such a loop cannot be split into chunks, so it has to count in memory. But an
// addition to memory waits about seven cycles for the one before it, in which
// the loop could have run several iterations. Unrolled four times, the loop
// needs one counter for each four iterations, and one on each way out.

#ifndef PROFCC_INSTRUMENT_PLACE_TIGHTLOOPS_H
#define PROFCC_INSTRUMENT_PLACE_TIGHTLOOPS_H

#include "instrument/ir/Stages.h"

namespace profcc {

/// The loops of F must be in simplified form, and stay so.
void unrollTightLoops(llvm::Function &F,
                      llvm::FunctionAnalysisManager &Analyses);

} // namespace profcc

#endif
