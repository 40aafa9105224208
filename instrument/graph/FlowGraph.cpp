#include "instrument/graph/FlowGraph.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace llvm;

namespace profcc {
namespace {

class DisjointSets {
public:
  explicit DisjointSets(unsigned Size) : Parent(Size) {
    std::iota(Parent.begin(), Parent.end(), 0);
  }
  bool together(const FlowGraph::Edge &E) { return find(E.From) == find(E.To); }
  void join(const FlowGraph::Edge &E) { Parent[find(E.From)] = find(E.To); }

private:
  unsigned find(unsigned Node) {
    while (Parent[Node] != Node)
      Node = Parent[Node] = Parent[Parent[Node]];
    return Node;
  }

  std::vector<unsigned> Parent;
};

/// Tracks which edges have a known flow, and what that implies at their ends.
class Solver {
public:
  Solver(const FlowGraph &Graph, ExpressionTable &Expressions, bool ForFlags)
      : Graph(Graph), Expressions(Expressions), ForFlags(ForFlags),
        Nodes(Graph.NodeCount), Known(Graph.Edges.size()) {
    Plan.Flow.resize(Graph.Edges.size(), ExpressionTable::Zero);
    for (auto [Index, Edge] : enumerate(Graph.Edges)) {
      Nodes[Edge.From].Out.add(Index);
      Nodes[targetOf(Edge)].In.add(Index);
    }
  }

  bool isKnown(unsigned Edge) const { return Known[Edge]; }

  void measure(unsigned Edge) {
    if (Graph.Edges[Edge].Cost == FlowGraph::Unmeasurable) {
      Plan.Complete = false;
      return learn(Edge, ExpressionTable::Zero);
    }
    Plan.Measured.push_back(Edge);
    learn(Edge, Expressions.open());
  }

  void learn(unsigned Edge, ExpressionId Flow) {
    Known[Edge] = true;
    Plan.Flow[Edge] = Flow;
    unsigned From = Graph.Edges[Edge].From, To = targetOf(Graph.Edges[Edge]);
    --Nodes[From].Out.Unknown;
    --Nodes[To].In.Unknown;
    Changed.append({From, To});
  }

  /// The outside is never solved for. So the flow that is missing when a thread
  /// stops where it should not runs to the outside, and disturbs nothing else.
  void propagate() {
    while (!Changed.empty()) {
      unsigned Index = Changed.pop_back_val();
      Node &At = Nodes[Index];
      if (Index == FlowGraph::Outside || At.In.Unknown + At.Out.Unknown != 1)
        continue;
      Side &Open = At.In.Unknown ? At.In : At.Out;
      if (!ForFlags || Open.Edges.size() == 1)
        derive(Open, At.In.Unknown ? At.Out : At.In);
    }
  }

  FlowPlan takePlan() {
    sort(Plan.Measured);
    return std::move(Plan);
  }

private:
  struct Side {
    void add(unsigned Edge) {
      Edges.push_back(Edge);
      ++Unknown;
    }
    SmallVector<unsigned, 2> Edges;
    unsigned Unknown = 0;
  };
  struct Node {
    Side In, Out;
  };

  /// A loop's head ran if the loop was entered, however often it repeated.
  unsigned targetOf(const FlowGraph::Edge &Edge) const {
    return ForFlags && Edge.Repeats ? FlowGraph::Outside : Edge.To;
  }

  void derive(const Side &Open, const Side &Other) {
    if (Open.Edges.size() == 1 && Other.Edges.size() == 1)
      return learn(Open.Edges.front(), Plan.Flow[Other.Edges.front()]);
    ExpressionId Flow = Expressions.open();
    for (unsigned Edge : Other.Edges)
      Expressions.add(Flow, Plan.Flow[Edge]);
    for (unsigned Edge : Open.Edges)
      Expressions.add(Flow, Plan.Flow[Edge], /*Negative=*/true);
    learn(*find_if(Open.Edges, [&](unsigned E) { return !Known[E]; }), Flow);
  }

  const FlowGraph &Graph;
  ExpressionTable &Expressions;
  bool ForFlags;
  std::vector<Node> Nodes;
  std::vector<bool> Known;
  SmallVector<unsigned> Changed;
  FlowPlan Plan;
};

std::vector<unsigned> cheapestFirst(const FlowGraph &Graph) {
  std::vector<unsigned> Order(Graph.Edges.size());
  std::iota(Order.begin(), Order.end(), 0);
  sort(Order, [&](unsigned A, unsigned B) {
    return std::pair(Graph.Edges[A].Cost, A) <
           std::pair(Graph.Edges[B].Cost, B);
  });
  return Order;
}

} // namespace

FlowPlan planCounts(const FlowGraph &Graph, ExpressionTable &Expressions) {
  DisjointSets Tree(Graph.NodeCount), UnneededTree(Graph.NodeCount);
  std::vector<unsigned> Order = cheapestFirst(Graph), Chords;
  for (unsigned Index : reverse(Order)) {
    const FlowGraph::Edge &Edge = Graph.Edges[Index];
    if (Tree.together(Edge)) {
      Chords.push_back(Index);
      continue;
    }
    Tree.join(Edge);
    if (!Edge.Needed)
      UnneededTree.join(Edge);
  }

  // An edge outside the tree adds only to the flows on the cycle that it
  // closes. If none of those is needed, zero serves as well as its true flow.
  Solver Flows(Graph, Expressions, /*ForFlags=*/false);
  for (unsigned Index : Chords) {
    const FlowGraph::Edge &Edge = Graph.Edges[Index];
    if (Edge.Needed || !UnneededTree.together(Edge))
      Flows.measure(Index);
    else
      Flows.learn(Index, ExpressionTable::Zero);
  }
  Flows.propagate();
  return Flows.takePlan();
}

FlowPlan planFlags(const FlowGraph &Graph, ExpressionTable &Expressions) {
  // The parts of a sum are cheaper than the sum, and so come before it.
  Solver Flows(Graph, Expressions, /*ForFlags=*/true);
  for (unsigned Index : cheapestFirst(Graph)) {
    if (!Graph.Edges[Index].Needed || Flows.isKnown(Index))
      continue;
    Flows.measure(Index);
    Flows.propagate();
  }
  return Flows.takePlan();
}

} // namespace profcc
