// Splits a long loop into chunks, which is also called strip mining:
//
//   for (i = 0; i < n; i++)   becomes   do
//     body;                               for (up to 4096 of the iterations
//     left)
//                                           body;
//                                       while (any are left);
//
// The inner loop is as easy to vectorise as the original one was, and between
// chunks there is time to add its counts to memory. But it takes up to thirty
// instructions more to start and to end, and most runs of most loops are short.
// So where the length is unknown, a copy is split and used only for long runs.

#ifndef PROFCC_INSTRUMENT_PLACE_LOOPCHUNKS_H
#define PROFCC_INSTRUMENT_PLACE_LOOPCHUNKS_H

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class BasicBlock;
class Instruction;
class Value;
} // namespace llvm

namespace profcc {

/// A loop whose latch ends in a conditional branch: back to the header, or out.
struct CountedLoop {
  llvm::BasicBlock *Preheader = nullptr;
  llvm::BasicBlock *Header = nullptr;
  llvm::BasicBlock *Latch = nullptr;
  /// The block to which the latch leaves.
  llvm::BasicBlock *Exit = nullptr;
  /// How often the latch goes back before it leaves: an i64 that is known in
  /// the preheader.
  llvm::Value *Repeats = nullptr;
};

// These keep no analysis up to date.

/// Returns the inner loop, which runs at most Size iterations each time.
CountedLoop splitIntoChunks(const CountedLoop &Whole, unsigned Size);

/// Makes a copy of a loop, which runs instead of it when there are more than
/// Size iterations, and returns the copy. Both get a new preheader and exit.
/// The loop must leave only by its latch, and be in LCSSA form. Each of
/// Tracked is replaced with its own copy.
CountedLoop copyForLongRuns(CountedLoop &Original,
                            llvm::ArrayRef<llvm::BasicBlock *> Blocks,
                            unsigned Size,
                            llvm::ArrayRef<llvm::Instruction **> Tracked);

} // namespace profcc

#endif
