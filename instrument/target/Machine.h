// The machine instructions that count. All that the instrumenter knows of the
// processor is behind this header; runtime/interface/Contract.h is the other
// side.
//
// Most are inline assembly, for three reasons. An update must be one
// instruction, or a signal handler could lose a count. Sanitizers must not see
// it. And the back end must not cache a thread's address across a call that may
// come back on another thread. But LLVM takes some 40,000 instructions to
// compile each piece of assembly, so the commonest update is plain IR where
// that is known to become one instruction.

#ifndef PROFCC_INSTRUMENT_TARGET_MACHINE_H
#define PROFCC_INSTRUMENT_TARGET_MACHINE_H

#include <cstdint>

namespace llvm {
class Constant;
class Function;
class Instruction;
class Module;
class Value;
} // namespace llvm

namespace profcc {

/// Instructions are shortest for offsets from -ShortReach to below ShortReach.
constexpr std::int64_t ShortReach = 128;

/// Emits the instructions of one function. Static is always a constant address
/// among the module's static counters, and Amount an i64.
class Emitter {
public:
  explicit Emitter(const llvm::Function &F);

  // Segment addressing, which only a program can use.

  /// Gives the running thread a bank, and the segment that leads there, unless
  /// it has them. It may split the block at Before.
  void ensureSegment(llvm::Instruction *Before) const;
  /// Adds to a counter in one instruction. The thread must have its segment.
  void addInSegment(llvm::Constant *Static, llvm::Value *Amount,
                    llvm::Instruction *Before) const;
  /// The same in plain IR: a load, an addition and a store. It is one
  /// instruction only if an optimising back end gets it unchanged.
  static void addInSegmentUnfused(llvm::Constant *Static, std::int32_t Amount,
                                  llvm::Instruction *Before);
  /// A pointer that leads through the segment to the running thread's copy of
  /// Static. It serves for arithmetic, loads and increment, and for nothing
  /// else.
  static llvm::Constant *addressInSegment(llvm::Constant *Static);

  // Thread-local addressing, which any code can use, even beside the above.

  /// A look-up calls the runtime if the thread has no bank yet. The short form
  /// jumps over that call. The fast form takes no jump: it splits the block at
  /// Before, and gives the call a block of its own.
  enum class Form { Short, Fast };

  /// Yields a pointer to the running thread's copy of Static, good until a call
  /// that may come back on another thread. It claims a bank if need be.
  llvm::Value *bankAddress(llvm::Constant *Static, llvm::Instruction *Before,
                           Form Wanted = Form::Short) const;
  /// Adds to the counter at Bank + Offset.
  void add(llvm::Value *Bank, std::int64_t Offset, llvm::Value *Amount,
           llvm::Instruction *Before) const;
  /// Adds one to the counter that a pointer of either kind leads to.
  static void increment(llvm::Value *Counter, llvm::Instruction *Before);
  /// Finds the bank and adds one, quicker than the two steps apart.
  void addOne(llvm::Constant *Static, llvm::Instruction *Before,
              Form Wanted) const;
  /// Has the runtime add one: less than half the bytes of addOne, and twice the
  /// instructions.
  void addOneByCall(llvm::Constant *Static, llvm::Instruction *Before) const;

  /// Has the runtime set a flag, in the profile and in memory.
  void setFlag(llvm::Constant *Flag, llvm::Instruction *Before) const;

  /// What the sequences need to know of the function that they go into.
  struct Surroundings {
    bool IsLeaf = false;
    bool HasLongBlock = false;
  };

private:
  Surroundings Around;
};

/// Whether the module's own code uses the segment that counters would need.
bool usesSegment(const llvm::Module &M);

/// Symbols for a module to name, so that the linker sees who wants the segment:
/// one for modules that count with it, and one for those of usesSegment.
extern const char *const CountsWithSegment;
extern const char *const UsesOwnSegment;

/// LLVM's speculative load hardening miscompiles a block whose phis are left
/// with one predecessor by tail duplication, and counters make that common.
/// This keeps the blocks of a hardened function from being duplicated.
void protectFromHardening(llvm::Function &F);

} // namespace profcc

#endif
