// The data that a counted object file carries: its counters and its
// description.

#ifndef PROFCC_INSTRUMENT_LOWER_EMBED_H
#define PROFCC_INSTRUMENT_LOWER_EMBED_H

#include "instrument/ir/Stages.h"

namespace llvm {
class GlobalVariable;
} // namespace llvm

namespace profcc {

/// Adds the array of static counters. No counter may be allocated afterwards.
llvm::GlobalVariable *addCounters(llvm::Module &M, const Instrumentation &Work);

/// Encodes the description, and adds it behind a ModuleHeader.
void embedDescription(llvm::Module &M, llvm::GlobalVariable *Counters,
                      Instrumentation &Work);

} // namespace profcc

#endif
