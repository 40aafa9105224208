// Chooses which edges of a graph to measure, and derives the rest.
//
// What flows into a node flows out of it, provided that one node, the outside,
// stands for wherever control comes from and goes to. Take any spanning tree of
// such a graph, ignoring direction. A leaf of the tree has only one edge that
// is in the tree, so that edge's flow follows from the leaf's other edges.
// Remove it and another leaf appears, until no tree is left. It is therefore
// enough to measure the edges outside the tree, and the cheapest choice is the
// tree of the most costly edges.
//
// Flags that only say whether an edge ran cannot be subtracted, so for them an
// edge follows from others only where it is the sum of those others.

#ifndef PROFCC_INSTRUMENT_GRAPH_FLOWGRAPH_H
#define PROFCC_INSTRUMENT_GRAPH_FLOWGRAPH_H

#include "instrument/graph/Expressions.h"

#include <limits>

namespace profcc {

struct FlowGraph {
  static constexpr unsigned Outside = 0;
  static constexpr double Unmeasurable = std::numeric_limits<double>::max();

  struct Edge {
    unsigned From = Outside;
    unsigned To = Outside;
    double Cost = Unmeasurable; ///< Of measuring it.
    bool Needed = false;        ///< Someone asks for its flow.
    /// It is the back edge of a loop.
    bool Repeats = false;
  };

  unsigned addNode() { return NodeCount++; }
  unsigned addEdge(unsigned From, unsigned To, double Cost = Unmeasurable) {
    Edges.push_back({From, To, Cost});
    return Edges.size() - 1;
  }

  unsigned NodeCount = 1;
  std::vector<Edge> Edges;
};

struct FlowPlan {
  /// The edges to measure. The flow of each is an empty sum, to which the
  /// caller adds its measurement.
  std::vector<unsigned> Measured;
  /// By edge. Only those of needed and measured edges mean anything.
  std::vector<ExpressionId> Flow;
  /// False if a needed edge can be neither measured nor derived.
  bool Complete = true;
};

/// Plans for counters, or for flags. Of edges that cost the same, the one that
/// was added first is measured.
FlowPlan planCounts(const FlowGraph &Graph, ExpressionTable &Expressions);
FlowPlan planFlags(const FlowGraph &Graph, ExpressionTable &Expressions);

} // namespace profcc

#endif
