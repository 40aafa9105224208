// Ties the machine code of a function to its counts.
//
// The back end copies, merges and splits blocks as it likes, but it runs each
// store and each call exactly as often as the IR says. An *anchor* is such an
// instruction whose count is known: an update of a counter, first of all. It
// carries a *tag*, a debug location that is a node of its own but says the same
// as the old one. The back end hands that on to the machine instruction, so a
// machine block with the tag runs as often as the anchor.

#ifndef PROFCC_INSTRUMENT_COST_ANCHORS_H
#define PROFCC_INSTRUMENT_COST_ANCHORS_H

#include "instrument/cost/WeightedSum.h"
#include "instrument/ir/FunctionFlow.h"

#include "llvm/IR/ValueHandle.h"

#include <optional>

namespace llvm {
class DILocation;
class LoopInfo;
} // namespace llvm

namespace profcc {

/// The counts of the members, each times its weight, add up to Total. There are
/// several members where the optimiser has copied the code.
template <typename Member> struct CountEquation {
  llvm::SmallVector<std::pair<Member, double>, 1> Members;
  WeightedSum Total;
};

/// What is known of how often the parts of one function run.
struct KnownCounts {
  std::optional<ExpressionId> Entries;
  std::vector<CountEquation<const llvm::DILocation *>> OfAnchors;
  /// These name blocks of the IR, which the back end may have changed. So they
  /// serve only where anchors do not, as in a loop that counts in registers.
  std::vector<CountEquation<llvm::WeakVH>> OfBlocks;
  /// The headers of loops that always run so many times.
  std::vector<std::pair<llvm::WeakVH, unsigned>> FixedTrips;
  /// Calls and stores of the program with known counts, until they are anchors.
  llvm::DenseMap<const llvm::DILocation *, ExpressionId> Witnesses;
};

/// The segment with which a block starts, or none if the block never runs.
FunctionFlow::MaybeEdge firstSegmentOf(llvm::BasicBlock &Block,
                                       const FunctionFlow &Flow);

/// While the flow of F is known: notes its entries, and tags a call in each
/// block that has one. Loops may be null. In their arms, a store will do.
void findWitnesses(llvm::Function &F, const FunctionFlow &Flow,
                   const FlowPlan &Plan, const llvm::LoopInfo *Loops,
                   KnownCounts &Known);

/// After all optimisation: makes anchors of the witnesses that are left.
void anchorWitnesses(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses,
                     KnownCounts &Known);

/// After all optimisation: makes anchors of the updates that add a constant.
/// KnownOf returns null for a function that wants none.
void anchorUpdates(
    llvm::Module &M, Instrumentation &Work,
    llvm::function_ref<KnownCounts *(const llvm::Function &)> KnownOf);

} // namespace profcc

#endif
