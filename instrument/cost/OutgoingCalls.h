// Finds the calls by which machine code may leave the counted code, and the
// sizes that decide their prices.

#ifndef PROFCC_INSTRUMENT_COST_OUTGOINGCALLS_H
#define PROFCC_INSTRUMENT_COST_OUTGOINGCALLS_H

#include "format/description/Costs.h"
#include "instrument/graph/Expressions.h"

namespace llvm {
class Instruction;
class Value;
} // namespace llvm

namespace profcc {

/// Whether V is a call that we inserted: a mark, an update or the like, which
/// are all annotations, or a call of the runtime.
bool isOurCall(const llvm::Value *V);

/// The function that the machine code for I calls by name, unless this module
/// is known to count it. Empty if there is none. It is "memcpy" for a copy that
/// is too long to expand, and "fmod" for the remainder of two doubles.
std::string outgoingCallee(const llvm::Instruction &I, bool IsOptimised);

/// Sets the Kind and the Size of Call, which I makes. A size that is not
/// constant takes a counter, so it stays unknown unless MayCount.
void recordSize(llvm::Instruction &I, OutgoingCall &Call, bool MayCount,
                ExpressionTable &Expressions);

} // namespace profcc

#endif
