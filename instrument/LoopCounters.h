// Counts in registers inside loops that have no stop, and adds to memory at
// their exits. A count of iterations then often turns out to be the trip count,
// which costs nothing, and the loop can still be vectorised.

#ifndef PROFCC_INSTRUMENT_LOOPCOUNTERS_H
#define PROFCC_INSTRUMENT_LOOPCOUNTERS_H

#include "instrument/Stages.h"

#include "llvm/ADT/DenseMap.h"

namespace llvm {
class BasicBlock;
class BlockFrequencyInfo;
class DominatorTree;
class Loop;
class LoopInfo;
} // namespace llvm

namespace profcc {

class Stops;

class LoopCounters {
public:
  /// The loops of F must be in simplified form.
  LoopCounters(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses,
               const Stops &Stopping);

  /// What a counter costs in a block of this frequency, once it is promoted.
  double cost(const llvm::BasicBlock &Block, double Frequency) const;

  /// Moves updates out of loops where that pays. Returns whether it moved any.
  bool promote();

private:
  /// What is known of a loop in which promotion is possible and pays.
  struct Facts {
    bool HasTripCount = false;
    bool FitsNarrowLanes = false; ///< Its trip count is below 2^32.
    bool MayVectorise = false;
  };

  bool runsEveryIteration(const llvm::BasicBlock &Block,
                          const llvm::Loop &L) const;
  bool promote(llvm::Loop &L, Facts Known);

  llvm::LoopInfo &Loops;
  llvm::DominatorTree &Dominators;
  const llvm::BlockFrequencyInfo &Frequencies;
  llvm::DenseMap<const llvm::Loop *, Facts> Promising;
};

} // namespace profcc

#endif
