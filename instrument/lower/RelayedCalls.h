// Lets recursion run in constant stack although something is counted after the
// call.
//
// In `return n == 0 || odd(n - 1)` the call is a tail call, but its result is a
// condition, which can only be counted once the call is back. Such a call is
// *relayed*: it becomes a tail call of the runtime, which makes the real call
// from a small frame and afterwards runs the updates. If a chain of tail calls
// comes round to the same call again, the runtime adds one to a number in the
// frame that it already has, and jumps. All calls of a chain return the same
// value at the same moment, so their updates can be made at once.

#ifndef PROFCC_INSTRUMENT_LOWER_RELAYEDCALLS_H
#define PROFCC_INSTRUMENT_LOWER_RELAYEDCALLS_H

#include "instrument/ir/Stages.h"

namespace profcc {

/// Relays each call that only updates keep from being a tail call, unless it
/// surely starts no cycle of tail calls. The updates move to new functions.
void relayTailCalls(llvm::Module &M, llvm::FunctionAnalysisManager &Analyses);

} // namespace profcc

#endif
