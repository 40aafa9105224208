// Lets a profile serve a build at another optimisation level.
//
// Clang gives a function other blocks at -O0 than at -O2, so recorded edges do
// not fit. But its conditions are the same, and the probes say which branch of
// the code each of them decides.

#ifndef PROFCC_INSTRUMENT_FEEDBACK_OTHERLEVELS_H
#define PROFCC_INSTRUMENT_FEEDBACK_OTHERLEVELS_H

#include "instrument/ir/Stages.h"

#include <optional>

namespace profcc {

/// Converts Recorded to the blocks and edges of F, which Described describes.
/// Only the edges of conditions and switches, the entry and the busiest block
/// get counts. Returns nothing if the conditions of the two differ.
std::optional<RecordedFunction>
fitByConditions(const RecordedFunction &Recorded, llvm::Function &F,
                const FunctionDescription &Described,
                const Instrumentation &Work);

} // namespace profcc

#endif
