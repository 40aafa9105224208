#include "reader/calls/CountedGraph.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cassert>

using namespace llvm;

namespace profcc {

NodeId CountedGraph::addNode(std::uint64_t Cost, ArrayRef<Part> Parts) {
  Node &Added = Nodes.emplace_back();
  Added.Cost = Cost;
  // Parts that are rounded one by one may add up to a little more than all.
  for (Part Each : Parts) {
    Each.Cost = std::min(Each.Cost, Cost);
    Cost -= Each.Cost;
    if (Each.Cost != 0 && Each.Count != 0)
      Added.Parts.push_back(Each);
  }
  return Nodes.size() - 1;
}

SiteId CountedGraph::addSite(Site Added) {
  assert(Added.Count != 0 && Added.To != Outside && "not a call that was made");
  Nodes[Added.From].Out.push_back(Sites.size());
  Node &Callee = Nodes[Added.To];
  Callee.In.push_back(Sites.size());
  // Only a damaged profile has more calls than 64 bits can hold.
  Added.Count = std::min(Added.Count, UINT64_MAX - Callee.Entries);
  Callee.Entries += Added.Count;
  Sites.push_back(Added);
  return Sites.size() - 1;
}

void CountedGraph::finish() {
  findOrder();
  findDominators();
  findCycles();
  // Code outside any loop can still run twice in one call, after a fork.
  for (Site &Each : Sites)
    Each.Repeats |= Each.Count > Nodes[Each.From].Entries;
  for (Node &Each : Nodes)
    erase_if(Each.Parts, [&](Part Once) { return Once.Count > Each.Entries; });
}

void CountedGraph::findOrder() {
  std::vector<bool> Seen(Nodes.size());
  auto Visit = [&](NodeId Start) {
    SmallVector<std::pair<NodeId, std::size_t>> Path{{Start, 0}};
    Seen[Start] = true;
    while (!Path.empty()) {
      auto &[Id, Next] = Path.back();
      if (Next == Nodes[Id].Out.size()) {
        Order.push_back(Path.pop_back_val().first);
      } else if (NodeId To = Sites[Nodes[Id].Out[Next++]].To; !Seen[To]) {
        Seen[To] = true;
        Path.emplace_back(To, 0);
      }
    }
  };
  Visit(Outside);
  Order.pop_back();
  // A node without any caller is the likelier start of what it leads to.
  for (bool HasCallers : {false, true})
    for (NodeId Id = 0; Id < Nodes.size(); ++Id)
      if (!Seen[Id] && Nodes[Id].In.empty() != HasCallers) {
        addSite({Outside, Id, 1});
        Visit(Id);
      }
  Order.push_back(Outside);
  std::ranges::reverse(Order);
  for (auto [Rank, Id] : enumerate(Order))
    Nodes[Id].Rank = Rank;
}

/// By the iteration of Cooper, Harvey and Kennedy.
void CountedGraph::findDominators() {
  constexpr NodeId Unknown = UINT32_MAX;
  auto Meet = [&](NodeId A, NodeId B) {
    while (A != B && A != Unknown) {
      NodeId &Lower = Nodes[A].Rank > Nodes[B].Rank ? A : B;
      Lower = Nodes[Lower].Dominator;
    }
    return B;
  };
  for (Node &Each : drop_begin(Nodes))
    Each.Dominator = Unknown;
  for (bool Changed = true; std::exchange(Changed, false);)
    for (NodeId Id : drop_begin(Order)) {
      NodeId Common = Unknown;
      for (SiteId Call : Nodes[Id].In)
        if (NodeId From = Sites[Call].From;
            Nodes[From].Dominator != Unknown && Common != Outside)
          Common = Meet(Common, From);
      Changed |= std::exchange(Nodes[Id].Dominator, Common) != Common;
    }

  for (NodeId Id : reverse(drop_begin(Order)))
    Nodes[Nodes[Id].Dominator].Dominated += Nodes[Id].Dominated;
  std::vector<std::uint32_t> Taken(Nodes.size(), 1);
  for (NodeId Id : drop_begin(Order)) {
    Node &Below = Nodes[Id];
    Below.Position = Nodes[Below.Dominator].Position + Taken[Below.Dominator];
    Taken[Below.Dominator] += Below.Dominated;
  }
}

/// Kosaraju's second pass: of the nodes that are left, those that lead to the
/// earliest one form its cycle.
void CountedGraph::findCycles() {
  std::vector<bool> Seen(Nodes.size());
  SmallVector<NodeId> Pending;
  for (NodeId First : Order)
    for (Pending = {First}; !Pending.empty();) {
      NodeId Id = Pending.pop_back_val();
      if (Seen[Id])
        continue;
      Seen[Id] = true;
      Nodes[Id].Cycle = Nodes[First].Rank;
      for (SiteId Call : Nodes[Id].In)
        Pending.push_back(Sites[Call].From);
    }
}

bool CountedGraph::dominates(NodeId Above, NodeId Below) const {
  return Nodes[Below].Position - Nodes[Above].Position < Nodes[Above].Dominated;
}

std::uint64_t CountedGraph::mostCost(NodeId Id, std::uint64_t Entries) const {
  if (Entries == 0)
    return 0;
  std::uint64_t Most = Nodes[Id].Cost;
  for (auto [Count, Cost] : Nodes[Id].Parts)
    if (Entries < Count)
      Most -= static_cast<unsigned __int128>(Cost) * (Count - Entries) / Count;
  return Most;
}

std::uint64_t CountedGraph::mostCalls(SiteId Id, std::uint64_t Entries) const {
  const Site &Call = Sites[Id];
  return Call.Repeats && Entries != 0 ? Call.Count
                                      : std::min(Call.Count, Entries);
}

} // namespace profcc
