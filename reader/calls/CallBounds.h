// Proves how much cost lies under some calls, from counts alone.
//
// Say that `scan` is entered 10 times, 7 of them under `parse`. A call outside
// any loop of `scan` that was made 9 times was then made 6 or 7 times under
// `parse`, since each entry makes it at most once. The same goes for the cost
// of a block. Of what is in a loop, `parse` may have anything from none to all,
// unless it has every entry of `scan` or none.
//
// So two numbers are handed down the call graph: the most entries of each node
// that can be under the calls in question, and the most that can be elsewhere.
// The first gives the most that the calls can cost. What the second leaves is
// the least.

#ifndef PROFCC_READER_CALLS_CALLBOUNDS_H
#define PROFCC_READER_CALLS_CALLBOUNDS_H

#include "reader/calls/CostRange.h"
#include "reader/calls/CountedGraph.h"

#include <optional>

namespace profcc {

/// Refers to the graph, which must be finished and outlive it.
class CallBounds {
public:
  /// One answer may take a walk through the whole graph. Effort limits the
  /// calls that are looked at for all answers together: in a graph too large
  /// for that, the lighter nodes get bounds that are quicker and wider. No
  /// answer depends on what was asked before.
  explicit CallBounds(const CountedGraph &Graph,
                      std::uint64_t Effort = 10'000'000);

  /// The cost of all that ran while the node was on the stack.
  CostRange ofNode(NodeId Id);
  /// Likewise, while any of them was.
  CostRange ofNodes(llvm::ArrayRef<NodeId> Ids);
  /// The part of ofNode that falls to the calls of one site. A recursive call
  /// gets nothing, since the call that began the recursion has it all.
  CostRange ofSite(SiteId Id);

private:
  /// While a question is answered: the most entries or calls that can be under
  /// the calls in question, and the most that can be elsewhere.
  struct Split {
    std::uint64_t Under = 0, Elsewhere = 0;
  };
  struct NodeState : Split {
    bool IsReached = false, IsBypassed = false;
  };
  struct SiteState : Split {
    bool IsAsked = false;
  };

  void findQuickBounds();
  double weightOf(SiteId Id) const;
  std::optional<CostRange> under(llvm::ArrayRef<SiteId> Asked, bool IsHeavy);
  bool reach(llvm::ArrayRef<SiteId> Asked, std::uint64_t Limit);
  void findBypassed();
  bool narrow();

  const CountedGraph &Graph;
  std::vector<CostRange> Quick;
  std::vector<std::optional<CostRange>> Answers;
  /// Nodes and sites above these weights get a walk of any length.
  double HeavyNode = 0, HeavySite = 0;
  std::uint64_t ShortWalk = 0;

  std::vector<NodeId> Reached;
  std::vector<NodeState> Nodes;
  std::vector<SiteState> Sites;
};

} // namespace profcc

#endif
