// Tells the instructions that count from those of the program, which alone have
// a cost. Their debug locations get LLVM's flag for implicit code, which
// reaches the machine code and changes no debug information.

#ifndef PROFCC_INSTRUMENT_COST_COUNTINGCODE_H
#define PROFCC_INSTRUMENT_COST_COUNTINGCODE_H

#include "llvm/ADT/DenseSet.h"

namespace llvm {
class DILocation;
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace profcc {

/// Whether V is a call that we inserted: a mark, an update or the like, which
/// are all annotations, or a call of the runtime.
bool isOurCall(const llvm::Value *V);

/// The location for code that counts and stands at I. It has line 0 if I has no
/// location, and is null if I's function has none at all.
const llvm::DILocation *countingLocation(const llvm::Instruction &I);
const llvm::DILocation *countingLocation(const llvm::DILocation *Where,
                                         const llvm::Function &In);
bool isCountingCode(const llvm::DILocation *Where);

using InstructionSet = llvm::DenseSet<const llvm::Instruction *>;

/// Before updates are lowered: adds to Program the instructions of F that would
/// be there without them. The sum of a vector of counts, say, is left out.
void findProgramCode(const llvm::Function &F, InstructionSet &Program);

/// Afterwards: flags all other instructions of F. Of those that an update has
/// become, only the one that adds keeps its tag.
void flagCountingCode(llvm::Function &F, const InstructionSet &Program);

} // namespace profcc

#endif
