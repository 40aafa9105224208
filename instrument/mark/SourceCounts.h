// Says how the counts of statements, conditions and loops follow from those of
// a function's pieces and edges, and adds marks where they do not.

#ifndef PROFCC_INSTRUMENT_MARK_SOURCECOUNTS_H
#define PROFCC_INSTRUMENT_MARK_SOURCECOUNTS_H

#include "instrument/ir/Stages.h"

namespace llvm {
class BasicBlock;
class SwitchInst;
} // namespace llvm

namespace profcc {

struct ArmOutline;
struct BranchOutline;

/// An edge of the graph, as the two blocks that it joins.
using BlockPair = std::pair<llvm::BasicBlock *, llvm::BasicBlock *>;

/// For each arm of a switch, the edge that it takes. Several arms can take one
/// edge, and an empty range takes none: both its blocks are null.
std::vector<BlockPair> edgesOfArms(llvm::SwitchInst &Switch,
                                   const BranchOutline &Branch);

/// Fills in Out.Source, around a call of MarkEdges. That call must give the
/// pieces and edges of Out their counts, and is free to change the graph.
void countSource(llvm::Function &F, FunctionDescription &Out,
                 Instrumentation &Work, llvm::function_ref<void()> MarkEdges);

/// Describes the inline functions and templates that the module has no code
/// for, with counts of zero.
void describeUnusedFunctions(const llvm::Module &M, Instrumentation &Work);

} // namespace profcc

#endif
