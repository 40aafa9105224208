// What the ways of lowering updates have in common.

#ifndef PROFCC_INSTRUMENT_LOWER_LOWERING_H
#define PROFCC_INSTRUMENT_LOWER_LOWERING_H

#include <cstdint>

namespace llvm {
class Constant;
class Function;
class GlobalVariable;
class Instruction;
} // namespace llvm

namespace profcc {

/// Where the 64-bit counter of an update lies among the module's, in bytes.
std::int64_t offsetOf(const llvm::Instruction *OfUpdate);

llvm::Constant *addressIn(llvm::GlobalVariable *Counters, std::int64_t Offset);

/// Moves F's variables to the start of its entry block. Call it before
/// splitting that block: a variable that ended up in a later block would be
/// allocated at run time.
void gatherAllocas(llvm::Function &F);

} // namespace profcc

#endif
