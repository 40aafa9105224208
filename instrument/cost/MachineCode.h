// Runs the back end on the plain copy, and counts the instructions it writes.

#ifndef PROFCC_INSTRUMENT_COST_MACHINECODE_H
#define PROFCC_INSTRUMENT_COST_MACHINECODE_H

#include "instrument/cost/CostRecord.h"
#include "instrument/cost/KnownBlocks.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace profcc {

/// Adds the instructions of each function that has a known block to Record.
void countMachineCode(llvm::Module &Copy, llvm::TargetMachine &Machine,
                      const KnownBlocks &Known, CostRecord &Record);

} // namespace profcc

#endif
