// Finds the calls by which machine code may leave the counted code, and the
// sizes that decide their prices.

#ifndef PROFCC_INSTRUMENT_COST_OUTGOINGCALLS_H
#define PROFCC_INSTRUMENT_COST_OUTGOINGCALLS_H

#include "format/description/Costs.h"
#include "instrument/graph/Expressions.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace profcc {

/// The function that the machine code for I calls by name, unless this module
/// is known to count it. Empty if there is none. It is "memcpy" for a copy that
/// is too long to expand, and "fmod" for the remainder of two doubles.
std::string outgoingCallee(const llvm::Instruction &I, bool IsOptimised);

/// Sets the Kind and the Size of Call, which I makes. A size that is not
/// constant takes a counter.
void recordSize(llvm::Instruction &I, OutgoingCall &Call,
                ExpressionTable &Expressions);

} // namespace profcc

#endif
