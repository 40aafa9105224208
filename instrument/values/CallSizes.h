// The sizes that memcpy, memmove, memset, memcmp and bcmp are given: counted
// under --prof-detail, and handed to the optimiser by --prof-use.
//
// Both happen after inlining, when it is known which sizes are constants, and
// which loops have become such calls. A call is recognised in the later build
// by its source location and those of the calls that it was inlined through.

#ifndef PROFCC_INSTRUMENT_VALUES_CALLSIZES_H
#define PROFCC_INSTRUMENT_VALUES_CALLSIZES_H

#include "instrument/values/IndirectCalls.h"

namespace profcc {

/// After all optimisation: allocates the counters, if Work wants detail.
void allocateSizeCounters(llvm::Module &M, Instrumentation &Work);

/// Emits the counting. No call may have come or gone since the allocation.
void countSizes(llvm::Module &M, CounterFinder Find, Instrumentation &Work);

/// Attaches the recorded sizes as metadata, for LLVM's PGOMemOPSizeOpt.
void annotateSizes(llvm::Module &M, llvm::ArrayRef<RecordedSizes> Recorded);

} // namespace profcc

#endif
