// Counts machine instructions by asking the real optimiser and back end.
//
// The module is copied and its marks are removed, which leaves what the plain
// build has at this point. The copy goes through the rest of the pipeline, down
// to machine code that is never written out. A block of the copy that is still
// there at the end runs as often as its original. Loops that were vectorised or
// unrolled are the exception (LoopCopies.h), and the counts of new blocks
// follow from those around them (PartialFlow.h).

#ifndef PROFCC_INSTRUMENT_COST_PLAINCOPY_H
#define PROFCC_INSTRUMENT_COST_PLAINCOPY_H

#include "instrument/cost/CostRecord.h"
#include "instrument/ir/Stages.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class BasicBlock;
} // namespace llvm

namespace profcc {

/// For each block of a function, an empty sum that stands for its count.
using BlockCounts = llvm::DenseMap<const llvm::BasicBlock *, ExpressionId>;

/// Adds the instructions of the wanted functions to Record. Returns the sums in
/// which it has said how often they run, for the caller to fill. M gets updates
/// in front of some loops.
llvm::DenseMap<const llvm::Function *, BlockCounts>
countInPlainCopy(llvm::Module &M,
                 llvm::function_ref<bool(const llvm::Function &)> IsWanted,
                 llvm::FunctionAnalysisManager &Analyses, Instrumentation &Work,
                 CostRecord &Record);

} // namespace profcc

#endif
