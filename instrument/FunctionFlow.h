// The flow graph of a function, for both the marking and the placing stage.
//
// Stops cut each block into *segments*. A segment is an edge of the graph, so
// that it can be measured like one, and so is a *jump* from block to block.
// Each stop has an unmeasured edge to the outside, which takes up the passes
// that did not come back, or with a negative flow those that came back twice.

#ifndef PROFCC_INSTRUMENT_FUNCTIONFLOW_H
#define PROFCC_INSTRUMENT_FUNCTIONFLOW_H

#include "instrument/Stages.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <optional>

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
} // namespace llvm

namespace profcc {

struct FlowRules {
  llvm::function_ref<bool(const llvm::Instruction &)> IsStop;
  /// What it costs to measure the segment that starts with an instruction, if
  /// that is not simply its frequency.
  llvm::function_ref<double(const llvm::Instruction &, double Frequency)> Cost =
      nullptr;
  /// Lets control stop anywhere, so that every edge must be measured.
  bool EveryEdge = false;
};

class FunctionFlow {
public:
  FunctionFlow(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses,
               const FlowRules &Rules);

  FlowGraph Graph;

  /// The edge by which the function is entered.
  static constexpr unsigned Entry = 0;

  /// The edge of a segment or a jump, or none if it never runs.
  using MaybeEdge = std::optional<unsigned>;
  MaybeEdge jump(const llvm::BasicBlock *From,
                 const llvm::BasicBlock *To) const;
  void forEachInstruction(
      llvm::BasicBlock &Block,
      llvm::function_ref<void(llvm::Instruction &, MaybeEdge)> Visit) const;

  /// Makes room for code that runs whenever a measurable edge does, and returns
  /// the instruction before which it goes. Call it once per edge, when the
  /// queries above are done and before any instruction is erased.
  llvm::Instruction *insertionPoint(unsigned Edge);

private:
  class Builder;

  using BlockPair =
      std::pair<const llvm::BasicBlock *, const llvm::BasicBlock *>;
  /// A segment's first instruction, or a jump's terminator and the number of
  /// its successor.
  struct Site {
    llvm::Instruction *At = nullptr;
    std::optional<unsigned> Successor;
  };

  llvm::DenseMap<const llvm::Instruction *, MaybeEdge> SegmentAt;
  llvm::DenseMap<BlockPair, unsigned> Jumps;
  llvm::DenseMap<unsigned, Site> Sites;
};

/// Makes room on the jump to a terminator's successor, and returns the
/// instruction before which its code goes.
llvm::Instruction *insertionPointOnJump(llvm::Instruction *Terminator,
                                        unsigned Successor);

} // namespace profcc

#endif
