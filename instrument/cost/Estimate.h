// Guesses from the IR how many instructions the back end will write, for code
// whose machine code this process does not see. The figures are x86-64's.

#ifndef PROFCC_INSTRUMENT_COST_ESTIMATE_H
#define PROFCC_INSTRUMENT_COST_ESTIMATE_H

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
} // namespace llvm

namespace profcc {

// Each estimate is in quarters of an instruction, and is an average: a load
// that may or may not become an operand of its user counts as a half.

unsigned estimate(const llvm::Instruction &I, bool IsOptimised);

/// For setting up and taking down the stack frame.
unsigned estimateFrame(const llvm::Function &F, bool IsOptimised);

/// Whether the block is a loop that the plain build does not have, because
/// nothing but its marks keeps it alive. A loop that became a memset is one.
bool isEmptyLoop(const llvm::BasicBlock &Block);

} // namespace profcc

#endif
