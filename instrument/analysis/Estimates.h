// Estimates how often each block and branch of a function runs, to choose where
// counters go. The optimiser never sees these figures.

#ifndef PROFCC_INSTRUMENT_ANALYSIS_ESTIMATES_H
#define PROFCC_INSTRUMENT_ANALYSIS_ESTIMATES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class BasicBlock;
class LoopInfo;
} // namespace llvm

namespace profcc {

class Estimates {
public:
  Estimates(const llvm::Function &F, const llvm::LoopInfo &Loops);

  /// Never zero. Only the ratios within one function mean anything.
  double frequency(const llvm::BasicBlock &Block) const;
  /// Never zero.
  double probability(const llvm::BasicBlock &Block, unsigned Successor) const;
  bool isInLoop(const llvm::BasicBlock &Block) const {
    return Blocks.at(&Block).IsInLoop;
  }

private:
  struct OfBlock {
    double Frequency = 1;
    bool IsInLoop = false;
    llvm::SmallVector<double, 2> Probabilities;
  };
  llvm::DenseMap<const llvm::BasicBlock *, OfBlock> Blocks;
};

struct EstimatesAnalysis : llvm::AnalysisInfoMixin<EstimatesAnalysis> {
  using Result = Estimates;
  static Estimates run(llvm::Function &F,
                       llvm::FunctionAnalysisManager &Analyses);
  static llvm::AnalysisKey Key;
};

} // namespace profcc

#endif
