// Unfolds a call graph into stacks, and gives each only the cost that is proven
// to be its own (CallBounds.h).
//
// The rest of a function's cost goes under the innermost function that is sure
// to be on the stack, with a *gap* between the two for the unknown callers. If
// `main` calls `a` and `b`, and both call `scan`, then the cost of the loop in
// `scan` is on the stack main, gap, scan. So nothing is lost or counted twice.

#ifndef PROFCC_READER_CALLS_SURESTACKS_H
#define PROFCC_READER_CALLS_SURESTACKS_H

#include "reader/calls/CountedGraph.h"

namespace profcc {

struct SureStacks {
  static constexpr NodeId Gap = UINT32_MAX;

  struct Frame {
    std::uint32_t Parent = 0;
    NodeId Node = CountedGraph::Outside;
    std::uint64_t Own = 0;
  };

  /// The first is the outside. Each comes after its parent. Recursion is drawn
  /// as one frame.
  std::vector<Frame> Frames;
  /// By node: whether each of its frames has all the cost of that stack.
  std::vector<bool> IsSettled;
};

/// A graph can have exponentially many stacks. Once there are ManyFrames, calls
/// that seem to cost under a ten-thousandth of the whole go with the rest.
SureStacks findSureStacks(const CountedGraph &Graph,
                          std::size_t ManyFrames = 20'000);

} // namespace profcc

#endif
