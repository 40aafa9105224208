// A call graph with exact counts, and no more than that. It knows nothing of
// profiles, so that what is proven from it can be tested on its own.

#ifndef PROFCC_READER_CALLS_COUNTEDGRAPH_H
#define PROFCC_READER_CALLS_COUNTEDGRAPH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <vector>

namespace profcc {

using NodeId = std::uint32_t;
using SiteId = std::uint32_t;

class CountedGraph {
public:
  /// Calls whatever has no caller, such as main.
  static constexpr NodeId Outside = 0;

  /// Code that runs at most once in each call, and costs the same each time.
  struct Part {
    std::uint64_t Count = 0;
    std::uint64_t Cost = 0; ///< Of all its executions.
  };
  struct Site {
    NodeId From = Outside, To = Outside;
    std::uint64_t Count = 0;
    bool Repeats = true; ///< One call of From may make any number of these.
  };

  CountedGraph() { Nodes.emplace_back().Entries = 1; }

  /// Cost includes that of the parts. The rest may fall to any of the calls.
  NodeId addNode(std::uint64_t Cost = 0, llvm::ArrayRef<Part> Parts = {});
  /// The count must not be zero.
  SiteId addSite(Site Added);
  /// Ends the building. A node that no chain of calls leads to, which can
  /// happen in a window, gets one call from the outside.
  void finish();

  std::size_t size() const { return Nodes.size(); }
  llvm::ArrayRef<Site> sites() const { return Sites; }
  llvm::ArrayRef<SiteId> callsFrom(NodeId Id) const { return Nodes[Id].Out; }
  llvm::ArrayRef<SiteId> callsTo(NodeId Id) const { return Nodes[Id].In; }
  std::uint64_t costOf(NodeId Id) const { return Nodes[Id].Cost; }
  std::uint64_t entriesOf(NodeId Id) const { return Nodes[Id].Entries; }

  /// The most of a node's own cost that so many of its entries can have.
  std::uint64_t mostCost(NodeId Id, std::uint64_t Entries) const;
  /// The most of a site's calls that so many entries of its caller can make.
  std::uint64_t mostCalls(SiteId Id, std::uint64_t Entries) const;

  /// Reverse post-order: callers before callees, except where a cycle closes.
  llvm::ArrayRef<NodeId> topDown() const { return Order; }
  std::uint32_t rankOf(NodeId Id) const { return Nodes[Id].Rank; }
  /// The innermost node that is on the stack whenever Id is entered.
  NodeId dominatorOf(NodeId Id) const { return Nodes[Id].Dominator; }
  /// Whether Above is on the stack whenever Below is. It may be Below itself.
  bool dominates(NodeId Above, NodeId Below) const;
  /// The same for two nodes if and only if each can lead to the other. No call
  /// goes to a lower number.
  std::uint32_t cycleOf(NodeId Id) const { return Nodes[Id].Cycle; }

private:
  struct Node {
    std::uint64_t Cost = 0, Entries = 0;
    llvm::SmallVector<Part, 0> Parts;
    llvm::SmallVector<SiteId, 2> In, Out;
    std::uint32_t Rank = 0, Cycle = 0;
    NodeId Dominator = Outside;
    /// Those that it dominates have the positions from its own on.
    std::uint32_t Position = 0, Dominated = 1;
  };

  void findOrder();
  void findDominators();
  void findCycles();

  std::vector<Node> Nodes;
  std::vector<Site> Sites;
  std::vector<NodeId> Order;
};

} // namespace profcc

#endif
