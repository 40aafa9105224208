// The calls of a model as a CountedGraph.
//
// Some entries of a function are explained by no call that names it. Extra
// nodes, without a cost, stand between them and all that may have made them:
//
// - If the calls through pointers of one type are exactly as many as the
//   unexplained entries of the functions of that type, they are taken to be the
//   same calls, and get a node of their own.
// - All other calls through pointers, and those into libraries, lead to one
//   node for unknown code, which may have called any function that is left.

#ifndef PROFCC_READER_CALLS_MODELGRAPH_H
#define PROFCC_READER_CALLS_MODELGRAPH_H

#include "reader/calls/CountedGraph.h"
#include "reader/calls/StackTree.h"

namespace profcc {

/// The amount of a function or a line without the price of its library calls,
/// which stacks show as frames of their own.
inline std::uint64_t bodyCostOf(const Amounts &Part, Measure By) {
  if (infoOf(By).IsSampled)
    return By == Measure::Waiting ? 0 : Part.OwnTime;
  return By == Measure::Cost ? Part.Instructions : amountOf(Part, By);
}

struct ModelGraph {
  /// Loads the bodies of the heaviest functions, to see what is in their loops.
  ModelGraph(const Model &M, Measure By);

  CountedGraph Graph;
  /// By node. The name is empty for a node that should not be drawn.
  std::vector<Callee> Meanings;
  /// By FunctionId. The outside for a function that did not run.
  std::vector<NodeId> Nodes;
  /// The calls that were made to counted functions.
  llvm::DenseMap<const Call *, SiteId> Sites;
  llvm::DenseMap<FunctionId, SiteId> Unexplained;
};

} // namespace profcc

#endif
