// Counts the machine instructions of a function, and finds how often each runs.

#ifndef PROFCC_INSTRUMENT_COST_MACHINECODE_H
#define PROFCC_INSTRUMENT_COST_MACHINECODE_H

#include "instrument/cost/Anchors.h"
#include "instrument/cost/CostRecord.h"

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace profcc {

/// Flags the instructions whose results only counting code uses. A comparison
/// that the program needs for a `maxss`, say, is made a second time to count.
void flagHelpersOfCounting(llvm::MachineFunction &Code);

/// Adds the instructions that do not count to Record. Without optimisation, an
/// inlined function is charged where it is defined, so its copies are left out.
void countMachineCode(const llvm::MachineFunction &Code,
                      const KnownCounts &Known, bool IsOptimised,
                      ExpressionTable &Expressions, CostRecord &Record);

/// Takes back the locations that counting code was given only for its flag.
void dropMadeUpLocations(llvm::MachineFunction &Code);

} // namespace profcc

#endif
