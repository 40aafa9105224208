// Turns indexed updates into machine instructions.

#ifndef PROFCC_INSTRUMENT_LOWER_LOWERINDEXED_H
#define PROFCC_INSTRUMENT_LOWER_LOWERINDEXED_H

#include "instrument/values/IndirectCalls.h"

namespace profcc {

void lowerIndexedUpdates(llvm::Module &M, CounterFinder Find);

} // namespace profcc

#endif
