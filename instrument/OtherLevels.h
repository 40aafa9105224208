// Lets a profile serve a build at another optimisation level.
//
// Clang gives a function other blocks at -O0 than at -O2, so recorded edges do
// not fit. But its conditions are the same, and the probes say which branch of
// the code each of them decides.

#ifndef PROFCC_INSTRUMENT_OTHERLEVELS_H
#define PROFCC_INSTRUMENT_OTHERLEVELS_H

#include "instrument/Stages.h"

#include <optional>

namespace profcc {

/// Recorded as if it had been built like F, which Described describes. Of its
/// edges only those of conditions and switches get counts, and of its blocks
/// the entry and the busiest. Nothing if F has other conditions than it had.
std::optional<RecordedFunction>
fitByConditions(const RecordedFunction &Recorded, llvm::Function &F,
                const FunctionDescription &Described,
                const Instrumentation &Work);

} // namespace profcc

#endif
