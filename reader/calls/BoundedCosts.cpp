#include "reader/calls/BoundedCosts.h"

#include "reader/calls/CallBounds.h"
#include "reader/calls/ModelGraph.h"
#include "reader/calls/SureStacks.h"

using namespace llvm;

namespace profcc {
namespace {

class BoundedCosts : public InclusiveCost {
public:
  BoundedCosts(const Model &M, Measure By)
      : InclusiveCost(M, By), Calls(M, By), Bounds(Calls.Graph) {}

  bool isSampled() const override { return false; }

  CostRange ofFunctions(FunctionList Functions) const override {
    SmallVector<NodeId> Nodes;
    for (const Function *F : Functions)
      if (NodeId Id = Calls.Nodes[M.idOf(*F)]; Id != CountedGraph::Outside)
        Nodes.push_back(Id);
    return Bounds.ofNodes(Nodes);
  }

  CostRange ofCall(const Function &, const Call &Site) const override {
    auto Found = Calls.Sites.find(&Site);
    return Found == Calls.Sites.end() ? CostRange()
                                      : Bounds.ofSite(Found->second);
  }

  CostRange ofUnexplained(const Function &F) const override {
    auto Found = Calls.Unexplained.find(M.idOf(F));
    return Found == Calls.Unexplained.end() ? CostRange()
                                            : Bounds.ofSite(Found->second);
  }

  bool isRecursive(const Function &Caller, const Call &Site) const override {
    return Calls.Sites.contains(&Site) &&
           Calls.Graph.dominates(Calls.Nodes[Site.Target],
                                 Calls.Nodes[M.idOf(Caller)]);
  }

  const StackTree &stacks() const override {
    if (!Stacks)
      unfold();
    return *Stacks;
  }

  std::optional<std::uint64_t>
  mostOnStack(const Callee &Called) const override {
    assert(Stacks && "the frame is one of stacks()");
    if (Called.Name == UnknownCallers)
      return std::nullopt;
    if (Called.Code == NoFunction) {
      LibraryFunction Priced = Prices.lookup(Called.Name);
      return Priced.IsSettled ? std::nullopt : std::optional(Priced.Price);
    }
    NodeId Id = Calls.Nodes[Called.Code];
    return IsSettled[Id] ? std::nullopt : std::optional(Bounds.ofNode(Id).Most);
  }

private:
  struct LibraryFunction {
    std::uint64_t Price = 0;
    bool IsSettled = true;
  };

  void unfold() const {
    SureStacks Found = findSureStacks(Calls.Graph);
    IsSettled = std::move(Found.IsSettled);
    Stacks.emplace();
    std::vector<FrameId> Ids{StackTree::Top};
    for (auto [Parent, Node, Own] : drop_begin(Found.Frames)) {
      Callee Called = Node == SureStacks::Gap
                          ? Callee{NoFunction, UnknownCallers, {}}
                          : Calls.Meanings[Node];
      bool AddsNothing =
          Called.Name.empty() ||
          (Called.Name == UnknownCallers &&
           Stacks->frames()[Ids[Parent]].Called.Name == UnknownCallers);
      Ids.push_back(AddsNothing ? Ids[Parent]
                                : Stacks->enter(Ids[Parent], Called));
      if (Own == 0)
        continue;
      Stacks->add(Ids.back(), Own);
      if (Called.Code == NoFunction) {
        LibraryFunction &Priced = Prices[Called.Name];
        Priced.Price = SaturatingAdd(Priced.Price, Own);
        Priced.IsSettled &= IsSettled[Node];
      }
    }
  }

  ModelGraph Calls;
  mutable CallBounds Bounds;
  mutable std::optional<StackTree> Stacks;
  mutable std::vector<bool> IsSettled; ///< By node.
  mutable DenseMap<StringRef, LibraryFunction> Prices;
};

} // namespace

std::unique_ptr<InclusiveCost> boundCosts(const Model &M, Measure By) {
  return std::make_unique<BoundedCosts>(M, By);
}

} // namespace profcc
