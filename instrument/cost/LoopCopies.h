// Follows the loops of the plain copy through vectorising and unrolling.
//
// One loop may become several: say one that does 32 iterations at a time, one
// that does 4, and one that does the rest singly. To learn this, one of LLVM's
// pseudo-probes is put into its header: a call which the optimiser ignores, but
// copies once for each iteration that it merges. It is no probe of Outline.h.
//
// How often each copy runs does not follow from the loop's counts: 64
// iterations may be two runs of 32 or 64 runs of one. So the real program gets
// counters in front of the loop, which add up the trip count divided by 32, and
// so on.

#ifndef PROFCC_INSTRUMENT_COST_LOOPCOPIES_H
#define PROFCC_INSTRUMENT_COST_LOOPCOPIES_H

#include "instrument/cost/KnownBlocks.h"
#include "instrument/ir/Stages.h"

namespace llvm {
class Loop;
class LoopInfo;
} // namespace llvm

namespace profcc {

/// Gives each loop of F a block that runs once for each entry. The tests that
/// choose among the copies of the loop will go there.
void addPreheaders(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses);

class LoopCopies {
public:
  /// Analyses are those of the real module.
  LoopCopies(KnownBlocks &Known, llvm::FunctionAnalysisManager &Analyses,
             ExpressionTable &Expressions)
      : Known(Known), Analyses(Analyses), Expressions(Expressions) {}

  /// Before F, a function of the copy, is vectorised and unrolled. Its loops
  /// should have preheaders, like those of the real module.
  void addProbes(llvm::Function &F, const llvm::LoopInfo &Loops);

  /// Afterwards: removes the probes, and corrects the counts of known blocks.
  void readProbes(llvm::Function &F, const llvm::LoopInfo &Loops);

private:
  struct ProbedLoop {
    KnownBlock Header;
    unsigned Depth = 0;
    std::vector<llvm::WeakVH> Blocks; ///< Without those of inner loops.
  };
  /// A loop, or a block outside any copy of the loop, that has its probes.
  struct Copy {
    llvm::BasicBlock *Start = nullptr;
    const llvm::Loop *AsLoop = nullptr;
    unsigned Iterations = 0; ///< Of the original, in one execution of this.
  };
  using CopyList = llvm::SmallVector<Copy, 2>;

  void recount(const ProbedLoop &Probed, CopyList Copies);
  bool countByTripCount(const ProbedLoop &Probed, const CopyList &Copies);
  void shareEvenly(const WeightedSum &Iterations, llvm::ArrayRef<Copy> Copies);
  /// Widths has the most iterations at a time of each loop that changed.
  void recountArms(llvm::Function &F, const llvm::LoopInfo &Loops,
                   const llvm::DenseMap<unsigned, unsigned> &Widths);

  /// A block that only some iterations of its loop run.
  struct Arm {
    unsigned Probe = 0;
    WeightedSum Count;
  };

  KnownBlocks &Known;
  llvm::FunctionAnalysisManager &Analyses;
  ExpressionTable &Expressions;
  std::vector<ProbedLoop> ProbedLoops; ///< By the number of the probe.
  std::vector<Arm> Arms;
};

} // namespace profcc

#endif
