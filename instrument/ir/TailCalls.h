// Keeps tail calls possible. Anything counted after such a call would make it
// an ordinary one, and deep mutual recursion would overflow the stack. So the
// blocks between the call and the return are counted before the call.

#ifndef PROFCC_INSTRUMENT_IR_TAILCALLS_H
#define PROFCC_INSTRUMENT_IR_TAILCALLS_H

#include <optional>
#include <vector>

namespace llvm {
class BasicBlock;
class CallInst;
class Function;
class Instruction;
} // namespace llvm

namespace profcc {

struct TailCall {
  llvm::Instruction *Call = nullptr;
  /// The blocks that lay between the call's own and the return, in order.
  std::vector<llvm::BasicBlock *> Way;
};

/// Whether only a return of its result follows the call.
bool isTailCall(llvm::CallInst &Call);
std::vector<TailCall> findTailCalls(llvm::Function &F);

/// Finds the tail calls, and copies the code between each and the return into
/// the call's own block. No block is added or removed.
std::vector<TailCall> isolateTailCalls(llvm::Function &F);

/// The runtime can relay a call (see lower/RelayedCalls.h) whose arguments are
/// all in registers, and leave the eighth vector register free. Returns how
/// many of the first seven they leave free, or nothing if it cannot be relayed.
std::optional<unsigned> vectorRegistersBeforeRelays(const llvm::CallInst &Call);

} // namespace profcc

#endif
