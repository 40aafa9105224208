// Foresees what the optimiser could do with a loop if it held no counting.

#ifndef PROFCC_INSTRUMENT_ANALYSIS_LOOPSHAPES_H
#define PROFCC_INSTRUMENT_ANALYSIS_LOOPSHAPES_H

namespace llvm {
class DominatorTree;
class Loop;
class ScalarEvolution;
} // namespace llvm

namespace profcc {

// All of these take an innermost loop in simplified form, and overlook calls of
// llvm.annotation, which marks and updates are.

/// Whether L has no effect, and its trip count and its results can be computed
/// without running it.
bool isIdle(const llvm::Loop &L, llvm::ScalarEvolution &Evolution);

/// False only if the vectoriser will almost surely leave L alone.
bool mayVectorise(llvm::Loop &L, llvm::ScalarEvolution &Evolution,
                  llvm::DominatorTree &Dominators);

/// Whether L was vectorised by hand, which nobody does to a short loop.
bool streamsVectors(const llvm::Loop &L);

/// Roughly how many machine instructions the blocks of L hold.
unsigned sizeOf(const llvm::Loop &L);

/// The bits of the widest value that L loads or stores, or 0 if there is none.
unsigned widestAccess(const llvm::Loop &L);

} // namespace profcc

#endif
