// Outside cycles, callers simply come before their callees. Within a cycle some
// calls must count as recursion, and the choice matters. In an interpreter,
// `execute` calls `allocate` a million times, and `allocate` now and then runs
// a finaliser, which calls `execute`. Start-up code calls both. A depth-first
// search may well put `allocate` on top, and give start-up the cost of it all.
//
// So each function first gets one main caller, in such a way that these calls
// form a tree and the product of their counts is as large as can be. That is
// the likeliest tree of calls, and Edmonds' algorithm finds it. A function then
// comes after its main caller, and after as many of its other callers as it
// can.

#include "reader/calls/CallOrder.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SCCIterator.h"

#include <cmath>
#include <deque>
#include <queue>

namespace {

struct Node;

/// All the calls of one function from one other.
struct Arc {
  Node *From = nullptr;
  Node *To = nullptr;
  double Calls = 0;
};

struct Node {
  const profcc::Function *Code = nullptr; ///< None for the outside world.
  std::vector<Arc> Arcs;
  std::vector<Node *> Callees;
  const Node *MainCaller = nullptr;
  double CallsIn = 0;      ///< From all other nodes.
  double OrderedCalls = 0; ///< From the nodes that are in the order already.
  bool IsOrdered = false;
};

} // namespace

template <> struct llvm::GraphTraits<Node *> {
  using NodeRef = Node *;
  using ChildIteratorType = std::vector<NodeRef>::iterator;
  static NodeRef getEntryNode(NodeRef Outside) { return Outside; }
  static auto child_begin(NodeRef N) { return N->Callees.begin(); }
  static auto child_end(NodeRef N) { return N->Callees.end(); }
};

using namespace llvm;

namespace profcc {
namespace {

/// A node for each function, and a last one for the outside world.
std::vector<Node> buildGraph(const Model &M, const CallGraph &Calls) {
  // A cycle may have been entered before counting began. Every function thus
  // has an arc from the outside, too light to be chosen if there is another.
  constexpr double HardlyAny = 1e-300;

  std::vector<Node> Nodes(M.Functions.size() + 1);
  auto Connect = [](Node &From, Node &To, double Count) {
    From.Arcs.push_back({&From, &To, Count});
    From.Callees.push_back(&To);
    To.CallsIn += Count;
  };
  for (auto [F, From] : zip_first(M.Functions, Nodes)) {
    From.Code = &F;
    Connect(Nodes.back(), From,
            static_cast<double>(Calls.unexplainedEntries(F)) + HardlyAny);
    MapVector<FunctionId, double> ByCallee;
    for (const Call &Site : F.Calls)
      if (isCountedCall(F, Site) && Site.Target != M.idOf(F))
        ByCallee[Site.Target] += static_cast<double>(Site.Count);
    for (auto [Callee, Count] : ByCallee)
      Connect(From, Nodes[Callee], Count);
  }
  return Nodes;
}

/// The arcs that lead into a group of nodes, heaviest first. An arc's weight
/// starts as the logarithm of its calls, so that sums stand for products.
class ArcQueue {
public:
  void push(const Arc &A, double Weight) { Heap.push({Weight - Shift, &A}); }

  /// Takes the heaviest arc. The others then weigh what it would gain to choose
  /// them in its stead, which is nothing or less.
  const Arc &take() {
    assert(!Heap.empty() && "the arc from the outside always remains");
    auto [Weight, Heaviest] = Heap.top();
    Heap.pop();
    Shift = -Weight;
    return *Heaviest;
  }

  void absorb(ArcQueue &Other) {
    if (Heap.size() < Other.Heap.size())
      std::swap(*this, Other);
    for (; !Other.Heap.empty(); Other.Heap.pop())
      push(*Other.Heap.top().second, Other.Heap.top().first + Other.Shift);
  }

private:
  using Entry = std::pair<double, const Arc *>;
  std::priority_queue<Entry, std::vector<Entry>, less_first> Heap;
  double Shift = 0; ///< To be added to each weight in Heap.
};

/// One node, or several groups whose chosen arcs form a cycle.
struct Group {
  ArcQueue Incoming;
  const Arc *Chosen = nullptr;
  Group *Parent = nullptr;   ///< The cycle that it became part of.
  Group *Shortcut = nullptr; ///< Towards the outermost such cycle.
  bool IsRooted = false;     ///< Its chosen arcs lead back to the outside.

  Group &outermost() {
    Group *G = this;
    for (; G->Shortcut; G = G->Shortcut)
      if (G->Shortcut->Shortcut)
        G->Shortcut = G->Shortcut->Shortcut;
    return *G;
  }
};

/// Follows the heaviest arcs backwards from Start until they reach the outside.
/// Where they run in a circle, that becomes a new group, which chooses again.
void connectToOutside(Group &Start, std::deque<Group> &Groups,
                      ArrayRef<Node> Nodes) {
  std::vector<Group *> Path;
  for (Group *Current = &Start.outermost(); !Current->IsRooted;) {
    if (Current->Chosen) {
      Group &Cycle = Groups.emplace_back();
      for (; !Current->Parent; Path.pop_back()) {
        Path.back()->Parent = Path.back()->Shortcut = &Cycle;
        Cycle.Incoming.absorb(Path.back()->Incoming);
      }
      Current = &Cycle;
    }
    Path.push_back(Current);
    while (Current == Path.back()) { // Arcs within the group are skipped.
      Current->Chosen = &Current->Incoming.take();
      Current = &Groups[Current->Chosen->From - Nodes.data()].outermost();
    }
  }
  for (Group *G : Path)
    G->IsRooted = true;
}

void chooseMainCallers(MutableArrayRef<Node> Nodes) {
  std::deque<Group> Groups(Nodes.size());
  Groups.back().IsRooted = true;
  for (const Node &From : Nodes)
    for (const Arc &A : From.Arcs)
      Groups[A.To - Nodes.data()].Incoming.push(A, std::log(A.Calls));
  for (std::size_t Index = 0; Index < Nodes.size(); ++Index)
    connectToOutside(Groups[Index], Groups, Nodes);

  // Outer groups come first. The arc into a cycle replaces the one that its
  // target had chosen within the cycle, which opens the cycle there.
  for (Group &G : reverse(Groups)) {
    if (!G.Chosen)
      continue;
    G.Chosen->To->MainCaller = G.Chosen->From;
    for (Group *Inner = &Groups[G.Chosen->To - Nodes.data()]; Inner != &G;
         Inner = Inner->Parent)
      Inner->Chosen = nullptr;
  }
}

/// Orders one strongly connected component, whose callers are ordered already.
/// The next node is always that with the largest share of calls from ordered
/// nodes, among those whose main caller is ordered.
void orderComponent(ArrayRef<Node *> Members,
                    std::vector<const Function *> &Order) {
  DenseSet<Node *> IsMember(Members.begin(), Members.end());
  std::priority_queue<std::pair<double, Node *>> Ready;
  auto Offer = [&](Node *N) {
    if (!N->MainCaller)
      Ready.push({1, N});
    else if (N->MainCaller->IsOrdered)
      Ready.push({N->OrderedCalls / N->CallsIn, N});
  };
  for_each(Members, Offer);
  while (!Ready.empty()) {
    Node *Next = Ready.top().second;
    Ready.pop();
    if (std::exchange(Next->IsOrdered, true))
      continue;
    if (Next->Code)
      Order.push_back(Next->Code);
    for (const Arc &A : Next->Arcs) {
      A.To->OrderedCalls += A.Calls;
      if (IsMember.contains(A.To))
        Offer(A.To);
    }
  }
}

} // namespace

std::vector<const Function *> orderTopDown(const Model &M,
                                           const CallGraph &Calls) {
  std::vector<Node> Nodes = buildGraph(M, Calls);
  chooseMainCallers(Nodes);

  std::vector<std::vector<Node *>> BottomUp;
  for (auto Component = scc_begin(&Nodes.back()); !Component.isAtEnd();
       ++Component)
    BottomUp.push_back(*Component);
  std::vector<const Function *> Order;
  for (ArrayRef<Node *> Members : reverse(BottomUp))
    orderComponent(Members, Order);
  assert(Order.size() == M.Functions.size() && "main callers form a cycle");
  return Order;
}

} // namespace profcc
