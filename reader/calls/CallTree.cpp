#include "reader/calls/CallTree.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace profcc {
namespace {

constexpr std::uint64_t FinestPart = 10000;

using NodeId = std::uint32_t;
constexpr NodeId Top = 0; ///< Above the outermost frames, and no frame itself.

/// The part of a function's inclusive cost that is spent under one node.
struct Share {
  NodeId Under = Top;
  std::uint64_t Amount = 0;
};

class TreeBuilder {
public:
  TreeBuilder(const Model &M, const InclusiveCost &Costs, FunctionList Shown)
      : M(M), Costs(Costs), Shown(Shown), Nodes(1),
        SharesOf(M.Functions.size()) {}

  void startAt(const Function &F, std::uint64_t Amount) {
    add(F, Top, Amount);
    Smallest += Amount / FinestPart;
  }
  CallTree build();

private:
  struct Node : Frame {
    NodeId Parent = Top;
    std::vector<NodeId> Children;
  };

  void add(const Function &F, NodeId Under, std::uint64_t Amount);
  void addLibraryCall(StringRef Name, NodeId Under, std::uint64_t Price);
  void unfold(const Function &F);
  CallTree flatten();

  const Model &M;
  const InclusiveCost &Costs;
  FunctionList Shown;
  std::uint64_t Smallest = 1; ///< The least cost that is worth a new stack.
  std::vector<Node> Nodes;    ///< Parents come before their children.
  std::vector<MapVector<NodeId, std::uint64_t>> SharesOf; ///< By FunctionId.
  DenseMap<std::pair<NodeId, StringRef>, NodeId> LibraryCalls;
};

void TreeBuilder::add(const Function &F, NodeId Under, std::uint64_t Amount) {
  if (Amount)
    SharesOf[M.idOf(F)][Under] += Amount;
}

void TreeBuilder::addLibraryCall(StringRef Name, NodeId Under,
                                 std::uint64_t Price) {
  if (Under == Top) // All its callers are hidden.
    return;
  auto [Entry, IsNew] = LibraryCalls.try_emplace({Under, Name}, Nodes.size());
  if (IsNew)
    Nodes.push_back({{nullptr, Name}, Under, {}});
  Nodes[Entry->second].Own += Price;
}

/// Gives F a node under each of its callers, and shares out its calls.
void TreeBuilder::unfold(const Function &F) {
  std::vector<Share> Shares;
  std::uint64_t Total = 0;
  bool IsShown = binary_search(Shown, &F);
  for (auto [Under, Amount] : SharesOf[M.idOf(F)].takeVector()) {
    Shares.push_back({IsShown ? NodeId(Nodes.size()) : Under, Amount});
    Total = SaturatingAdd(Total, Amount);
    if (IsShown)
      Nodes.push_back({{&F, F.Name}, Under, {}});
  }
  if (Shares.empty())
    return;
  std::ranges::sort(Shares, {},
                    [](Share S) { return std::pair(~S.Amount, S.Under); });

  // Divides one part of F's inclusive cost among the stacks that F is on.
  auto Divide = [&](std::uint64_t Part, std::uint64_t Least, auto Give) {
    std::uint64_t Left = portion(Part, Total, Costs.ofFunction(F));
    for (auto [Under, Amount] : drop_begin(Shares)) {
      std::uint64_t Piece = portion(Part, Amount, Costs.ofFunction(F));
      if (Piece < Least)
        break;
      Give(Under, Piece);
      Left -= Piece;
    }
    Give(Shares.front().Under, Left);
  };

  Divide(bodyCostOf(F, Costs.measure()), 1,
         [&](NodeId Id, std::uint64_t Piece) { Nodes[Id].Own += Piece; });
  MapVector<FunctionId, std::uint64_t> ByCallee;
  for (const Call &Site : F.Calls)
    if (std::uint64_t Cost = Costs.ofCall(F, Site))
      ByCallee[Site.Target] += Cost;
  for (const auto &Callee : ByCallee)
    Divide(Callee.second, Smallest, [&](NodeId Id, std::uint64_t Piece) {
      add(M.Functions[Callee.first], Id, Piece);
    });

  if (Costs.measure() != Measure::Cost)
    return;
  MapVector<StringRef, std::uint64_t> Prices;
  for (const UncountedCall &Site : F.UncountedCalls)
    Prices[Site.Callee] += Site.Price;
  for (const auto &Callee : Prices)
    Divide(Callee.second, Smallest, [&](NodeId Id, std::uint64_t Piece) {
      addLibraryCall(Callee.first, Id, Piece);
    });
}

CallTree TreeBuilder::flatten() {
  for (NodeId Id = Nodes.size() - 1; Id != Top; --Id) {
    Node &N = Nodes[Id], &Parent = Nodes[N.Parent];
    N.Inclusive = SaturatingAdd(N.Inclusive, N.Own);
    Parent.Inclusive = SaturatingAdd(Parent.Inclusive, N.Inclusive);
    if (N.Inclusive)
      Parent.Children.push_back(Id);
  }

  CallTree Tree;
  for (std::vector<NodeId> Pending{Top}; !Pending.empty();) {
    Node &N = Nodes[Pending.back()];
    bool IsFrame = Pending.back() != Top;
    Pending.pop_back();
    if (IsFrame)
      Tree.push_back(N);
    // The heaviest child goes on last, and so comes off first.
    std::ranges::sort(N.Children, {}, [&](NodeId Id) {
      return std::pair(Nodes[Id].Inclusive, ~Id);
    });
    for (NodeId Child : N.Children) {
      Nodes[Child].Depth = IsFrame ? N.Depth + 1 : 0;
      Pending.push_back(Child);
    }
  }
  return Tree;
}

CallTree TreeBuilder::build() {
  for (const Function *F : Costs.topDown())
    unfold(*F);
  return flatten();
}

} // namespace

CallTree buildCallTree(const Model &M, const InclusiveCost &Costs,
                       FunctionList Shown, FunctionList Roots) {
  TreeBuilder Builder(M, Costs, Shown);
  for (const Function *F : Roots)
    Builder.startAt(*F, Costs.ofFunction(*F));
  if (Roots.empty())
    for (const Function &F : M.Functions)
      Builder.startAt(F, Costs.fromOutside(F));
  return Builder.build();
}

void forEachStack(const CallTree &Tree,
                  function_ref<void(ArrayRef<Frame>)> Visit) {
  std::vector<Frame> Stack;
  for (const Frame &Each : Tree) {
    Stack.resize(Each.Depth);
    Stack.push_back(Each);
    Visit(Stack);
  }
}

} // namespace profcc
