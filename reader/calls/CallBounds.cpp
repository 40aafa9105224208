#include "reader/calls/CallBounds.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MathExtras.h"

#include <cassert>

using namespace llvm;

namespace profcc {
namespace {

/// A weight that at most Count of these exceed.
double weightBelowFirst(std::vector<double> Weights, std::size_t Count) {
  if (Count >= Weights.size())
    return -1;
  std::ranges::nth_element(Weights, Weights.begin() + Count, std::greater());
  return Weights[Count];
}

} // namespace

CallBounds::CallBounds(const CountedGraph &Graph, std::uint64_t Effort)
    : Graph(Graph), Quick(Graph.size()), Answers(Graph.size()),
      Nodes(Graph.size()), Sites(Graph.sites().size()) {
  findQuickBounds();
  // So many walks can go through all calls, and each call can have a walk of so
  // many steps.
  ShortWalk = Effort / (Sites.size() + 1);
  std::vector<double> OfNodes, OfSites;
  for (CostRange Each : Quick)
    OfNodes.push_back(static_cast<double>(Each.Least));
  for (SiteId Id : seq<SiteId>(Sites.size()))
    OfSites.push_back(weightOf(Id));
  HeavyNode = weightBelowFirst(std::move(OfNodes), ShortWalk);
  HeavySite = weightBelowFirst(std::move(OfSites), ShortWalk);
}

/// A node has at least all that it dominates, and at most all that it reaches.
/// What it reaches in two ways is added twice, which takes linear time.
void CallBounds::findQuickBounds() {
  for (NodeId Id : reverse(Graph.topDown())) {
    std::uint64_t &Mine = Quick[Id].Least;
    Mine = SaturatingAdd(Mine, Graph.costOf(Id));
    if (std::uint64_t &Above = Quick[Graph.dominatorOf(Id)].Least;
        Id != CountedGraph::Outside)
      Above = SaturatingAdd(Above, Mine);
  }

  std::vector<NodeId> ByCycle(Graph.topDown().begin(), Graph.topDown().end());
  std::ranges::sort(ByCycle, std::greater(),
                    [&](NodeId Id) { return Graph.cycleOf(Id); });
  std::vector<std::uint64_t> OfCycle(Graph.size());
  std::vector<std::uint32_t> LastAddedTo(Graph.size(), UINT32_MAX);
  for (NodeId Id : ByCycle) {
    std::uint32_t Mine = Graph.cycleOf(Id);
    OfCycle[Mine] = SaturatingAdd(OfCycle[Mine], Graph.costOf(Id));
    for (SiteId Call : Graph.callsFrom(Id))
      if (std::uint32_t Next = Graph.cycleOf(Graph.sites()[Call].To);
          Next != Mine && std::exchange(LastAddedTo[Next], Mine) != Mine)
        OfCycle[Mine] = SaturatingAdd(OfCycle[Mine], OfCycle[Next]);
  }
  for (NodeId Id : ByCycle)
    Quick[Id].Most = std::min(OfCycle[Graph.cycleOf(Id)],
                              Quick[CountedGraph::Outside].Least);
}

/// A guess, which only decides where to spend effort.
double CallBounds::weightOf(SiteId Id) const {
  const CountedGraph::Site &Call = Graph.sites()[Id];
  return static_cast<double>(Quick[Call.To].Least) *
         static_cast<double>(Call.Count) /
         static_cast<double>(Graph.entriesOf(Call.To));
}

/// Finds the nodes that the calls lead to, and starts with the widest bounds.
/// Returns false if that takes more than Limit steps.
bool CallBounds::reach(ArrayRef<SiteId> Asked, std::uint64_t Limit) {
  auto Follow = [&](SiteId Id, bool IsAsked) {
    const CountedGraph::Site &Call = Graph.sites()[Id];
    NodeState &Callee = Nodes[Call.To];
    if (!Callee.IsReached) {
      Callee = {{0, Graph.entriesOf(Call.To)}, /*IsReached=*/true};
      Reached.push_back(Call.To);
    }
    // Until findBypassed, Elsewhere has only the calls from nodes not reached.
    Callee.Under += Call.Count;
    Callee.Elsewhere -= Call.Count;
    Sites[Id] = {{Call.Count, 0}, IsAsked};
  };
  for (SiteId Id : Asked)
    Follow(Id, true);
  for (std::size_t Next = 0; Next < Reached.size(); ++Next) {
    ArrayRef<SiteId> Calls = Graph.callsFrom(Reached[Next]);
    if (Calls.size() > Limit)
      return false;
    Limit -= Calls.size();
    for (SiteId Id : Calls)
      if (!Sites[Id].IsAsked)
        Follow(Id, false);
  }
  return true;
}

/// Finds the reached nodes to which there is also a way past the asked calls.
void CallBounds::findBypassed() {
  SmallVector<NodeId> Pending;
  for (NodeId Id : Reached)
    if (Nodes[Id].Elsewhere != 0)
      Pending.push_back(Id);
  while (!Pending.empty()) {
    NodeId Id = Pending.pop_back_val();
    if (std::exchange(Nodes[Id].IsBypassed, true))
      continue;
    for (SiteId Call : Graph.callsFrom(Id)) {
      if (Sites[Call].IsAsked)
        continue;
      const CountedGraph::Site &Made = Graph.sites()[Call];
      Sites[Call].Elsewhere = Made.Count;
      Nodes[Made.To].Elsewhere += Made.Count;
      Pending.push_back(Made.To);
    }
  }
}

/// Hands the bounds down once. They are true before and after. Returns whether
/// another round could gain more, which takes a cycle.
bool CallBounds::narrow() {
  bool WentBack = false;
  for (NodeId Id : Reached)
    for (SiteId Call : Graph.callsFrom(Id)) {
      if (Sites[Call].IsAsked)
        continue;
      NodeId To = Graph.sites()[Call].To;
      for (auto Side : {&Split::Under, &Split::Elsewhere}) {
        std::uint64_t Most = Graph.mostCalls(Call, Nodes[Id].*Side);
        std::uint64_t Before = std::exchange(Sites[Call].*Side, Most);
        assert(Most <= Before && "a bound only gets narrower");
        Nodes[To].*Side -= Before - Most;
        WentBack |= Most != Before && Graph.rankOf(To) <= Graph.rankOf(Id);
      }
    }
  return WentBack;
}

std::optional<CostRange> CallBounds::under(ArrayRef<SiteId> Asked,
                                           bool IsHeavy) {
  constexpr unsigned MostRounds = 4;
  std::optional<CostRange> Answer;
  if (reach(Asked, IsHeavy ? UINT64_MAX : ShortWalk)) {
    findBypassed();
    std::ranges::sort(Reached, {}, [&](NodeId Id) { return Graph.rankOf(Id); });
    for (unsigned Round = 1; narrow() && Round < MostRounds;)
      ++Round;
    Answer.emplace();
    for (NodeId Id : Reached) {
      std::uint64_t Left =
          Graph.costOf(Id) - Graph.mostCost(Id, Nodes[Id].Elsewhere);
      Answer->Least = SaturatingAdd(Answer->Least, Left);
      Answer->Most =
          SaturatingAdd(Answer->Most, Graph.mostCost(Id, Nodes[Id].Under));
    }
  }
  for (NodeId Id : std::exchange(Reached, {}))
    Nodes[Id].IsReached = false;
  for (SiteId Id : Asked)
    Sites[Id].IsAsked = false;
  return Answer;
}

CostRange CallBounds::ofNode(NodeId Id) {
  assert(Id != CountedGraph::Outside && "the outside is on no stack");
  if (!Answers[Id])
    Answers[Id] = Quick[Id].Least == Quick[Id].Most
                      ? Quick[Id]
                      : under(Graph.callsTo(Id),
                              static_cast<double>(Quick[Id].Least) > HeavyNode)
                            .value_or(Quick[Id]);
  return *Answers[Id];
}

CostRange CallBounds::ofNodes(ArrayRef<NodeId> Ids) {
  if (Ids.size() == 1)
    return ofNode(Ids.front());
  CostRange Wide;
  SmallVector<SiteId> Asked;
  for (NodeId Id : Ids) {
    append_range(Asked, Graph.callsTo(Id));
    Wide.Least = SaturatingAdd(Wide.Least, Graph.costOf(Id));
    Wide.Most = SaturatingAdd(Wide.Most, Quick[Id].Most);
  }
  Wide.Most = std::min(Wide.Most, Quick[CountedGraph::Outside].Least);
  return under(Asked, any_of(Ids,
                             [&](NodeId Id) {
                               return static_cast<double>(Quick[Id].Least) >
                                      HeavyNode;
                             }))
      .value_or(Wide);
}

CostRange CallBounds::ofSite(SiteId Id) {
  const CountedGraph::Site &Call = Graph.sites()[Id];
  auto IsRecursive = [&](SiteId Other) {
    return Graph.dominates(Call.To, Graph.sites()[Other].From);
  };
  if (IsRecursive(Id))
    return {};
  CostRange Whole = ofNode(Call.To);
  if (all_of(Graph.callsTo(Call.To),
             [&](SiteId Other) { return Other == Id || IsRecursive(Other); }))
    return Whole;
  CostRange Found =
      under(Id, weightOf(Id) > HeavySite).value_or(CostRange{0, Whole.Most});
  // Within a cycle, every one of these calls might be a recursive one.
  if (Graph.cycleOf(Call.From) == Graph.cycleOf(Call.To))
    Found.Least = 0;
  return {Found.Least, std::min(Found.Most, Whole.Most)};
}

} // namespace profcc
