// The machine instructions that count. All that the instrumenter knows of
// x86-64 is in here; runtime/Interface.h is the other side.
//
// They are inline assembly for three reasons. An update must be one
// instruction, or a signal handler could lose a count. Sanitizers must not see
// it. And the back end must not cache a thread's address across a call that may
// come back on another thread.

#ifndef PROFCC_INSTRUMENT_MACHINE_H
#define PROFCC_INSTRUMENT_MACHINE_H

#include <cstdint>

namespace llvm {
class Constant;
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace profcc {

/// Instructions are shortest for offsets from -ShortReach to below ShortReach.
constexpr std::int64_t ShortReach = 128;

/// Where code may end up, from the fastest way to its bank to the slowest.
enum class Destination { Program, ProbablyProgram, Library };

/// Yields the place in the running thread's bank that matches an address among
/// the static counters. It claims a bank if the thread has none.
llvm::Value *emitBankAddress(Destination For, llvm::Constant *Static,
                             llvm::Instruction *Before);

/// Adds an i64 to the counter at Bank + Offset.
void emitAdd(llvm::Value *Bank, std::int64_t Offset, llvm::Value *Amount,
             llvm::Instruction *Before);

/// Finds the bank for just one addition, which compiles faster than the two
/// steps apart.
void emitLoneAdd(Destination For, llvm::Constant *Static, llvm::Value *Amount,
                 llvm::Instruction *Before);

/// Sets a flag if an i64 is not zero, with no write once the flag is set.
void emitCover(llvm::Constant *Flag, llvm::Value *Amount,
               llvm::Instruction *Before);

/// LLVM's speculative load hardening miscompiles a block whose phis are left
/// with one predecessor by tail duplication, and counters make that common.
/// This keeps the blocks of a hardened function from being duplicated.
void protectFromHardening(llvm::Function &F);

} // namespace profcc

#endif
