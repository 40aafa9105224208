// Follows loops through vectorising and unrolling.
//
// One loop may become several: say one that does 32 iterations at a time, one
// that does 4, and one that does the rest singly. To learn this, one of LLVM's
// pseudo-probes is put into its header: a call which the optimiser ignores, but
// copies once for each iteration that it merges. It is no probe of Outline.h.
//
// How often each copy runs does not follow from the loop's counts: 64
// iterations may be two runs of 32 or 64 runs of one, and if two arrays overlap
// the wide copies are not used at all. So each wide copy gets an update in
// front of it, which adds its trip count. The narrowest does what is left.

#ifndef PROFCC_INSTRUMENT_COST_LOOPCOPIES_H
#define PROFCC_INSTRUMENT_COST_LOOPCOPIES_H

#include "instrument/cost/Anchors.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace profcc {

/// While the flow is known, and before any count is moved into a register.
void addLoopProbes(const llvm::Loop &L, const FunctionFlow &Flow,
                   const FlowPlan &Plan);

/// After all optimisation: removes the probes of F, adds the updates, and says
/// in Known how often the loops run. Known is null if that is of no interest.
void readLoopProbes(llvm::Function &F, llvm::FunctionAnalysisManager &Analyses,
                    ExpressionTable &Expressions, KnownCounts *Known);

} // namespace profcc

#endif
