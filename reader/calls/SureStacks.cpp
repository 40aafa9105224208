#include "reader/calls/SureStacks.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

#include <cassert>

using namespace llvm;

namespace profcc {
namespace {

class Unfolder {
public:
  Unfolder(const CountedGraph &Graph, std::size_t ManyFrames)
      : Graph(Graph), ManyFrames(ManyFrames), Stacks(Graph.size()),
        Homes(Graph.size(), NoFrame), CostPerEntry(Graph.size()) {
    Result.Frames.emplace_back();
    Stacks[CountedGraph::Outside].push_back(0);
    Entries.push_back(1);
  }

  SureStacks run() {
    guessCosts();
    for (NodeId Id : Graph.topDown())
      unfold(Id);
    Result.IsSettled.assign(Graph.size(), true);
    unsettle(&CountedGraph::callsFrom, &CountedGraph::Site::To);
    unsettle(&CountedGraph::callsTo, &CountedGraph::Site::From);
    return std::move(Result);
  }

private:
  static constexpr std::uint32_t NoFrame = UINT32_MAX;

  bool goesDown(const CountedGraph::Site &Call) const {
    return Graph.rankOf(Call.From) < Graph.rankOf(Call.To);
  }

  /// As if all calls of a node cost the same. It only decides what is drawn.
  void guessCosts() {
    for (NodeId Id : reverse(Graph.topDown())) {
      auto Sum = static_cast<double>(Graph.costOf(Id));
      for (SiteId Call : Graph.callsFrom(Id))
        Sum += static_cast<double>(Graph.sites()[Call].Count) *
               CostPerEntry[Graph.sites()[Call].To];
      CostPerEntry[Id] = Sum / static_cast<double>(Graph.entriesOf(Id));
    }
  }

  bool isWorthFrame(NodeId Callee, std::uint64_t Calls) const {
    constexpr double FinestPart = 1e-4;
    return Result.Frames.size() < ManyFrames ||
           static_cast<double>(Calls) * CostPerEntry[Callee] >
               FinestPart * CostPerEntry[CountedGraph::Outside];
  }

  std::uint32_t enter(std::uint32_t Parent, NodeId Id) {
    auto [Found, IsNew] = Known.try_emplace({Parent, Id}, Result.Frames.size());
    if (IsNew) {
      Result.Frames.push_back({Parent, Id});
      Entries.push_back(0);
      if (Id != SureStacks::Gap)
        Stacks[Id].push_back(Found->second);
    }
    return Found->second;
  }

  /// Whether, recursion aside, only its dominator calls the node.
  bool hasOneCaller(NodeId Id) const {
    return all_of(Graph.callsTo(Id), [&](SiteId Call) {
      NodeId From = Graph.sites()[Call].From;
      return From == Graph.dominatorOf(Id) || Graph.dominates(Id, From);
    });
  }

  /// The frame that is true of all the node's entries.
  std::uint32_t homeOf(NodeId Id) {
    SmallVector<NodeId> Missing;
    for (NodeId Up = Id; Homes[Up] == NoFrame; Up = Graph.dominatorOf(Up))
      Missing.push_back(Up);
    for (NodeId Next : reverse(Missing)) {
      std::uint32_t Above = Homes[Graph.dominatorOf(Next)];
      Homes[Next] = enter(
          hasOneCaller(Next) ? Above : enter(Above, SureStacks::Gap), Next);
    }
    return Homes[Id];
  }

  /// All callers of the node that can have given it a frame have done so.
  void unfold(NodeId Id) {
    // A copy, as the node may yet get a frame for the rest.
    SmallVector<std::uint32_t, 1> Mine = Stacks[Id];
    std::uint64_t All = Graph.entriesOf(Id);
    if (Mine.size() == 1 && Entries[Mine.front()] == All)
      Homes[Id] = Mine.front();

    std::uint64_t CostLeft = Graph.costOf(Id);
    for (std::uint32_t Frame : Mine) {
      std::uint64_t Sure =
          Graph.costOf(Id) - Graph.mostCost(Id, All - Entries[Frame]);
      assert(Sure <= CostLeft && "no cost is sure to be on two stacks");
      Result.Frames[Frame].Own = Sure;
      CostLeft -= Sure;
    }
    bool HasRest = CostLeft != 0;
    if (HasRest) {
      std::uint32_t Home = homeOf(Id);
      Result.Frames[Home].Own += CostLeft;
    }

    for (SiteId Call : Graph.callsFrom(Id)) {
      const CountedGraph::Site &Made = Graph.sites()[Call];
      if (!goesDown(Made))
        continue;
      std::uint64_t CallsLeft = Made.Count;
      for (std::uint32_t Frame : Mine) {
        std::uint64_t Sure =
            Made.Count - Graph.mostCalls(Call, All - Entries[Frame]);
        if (Sure == 0 || !isWorthFrame(Made.To, Sure))
          continue;
        addCalls(Frame, Made.To, Sure);
        CallsLeft -= Sure;
      }
      if (CallsLeft != 0)
        addCalls(homeOf(Id), Made.To, CallsLeft);
      HasRest |= CallsLeft != 0;
    }
    if (HasRest && (Stacks[Id].size() > 1 || !hasOneCaller(Id)))
      Loose.push_back(Id);
    // Recursion through other functions runs under them too.
    for (SiteId Call : Graph.callsTo(Id))
      if (const CountedGraph::Site &Made = Graph.sites()[Call];
          !goesDown(Made) && Made.From != Id)
        Loose.push_back(Id);
  }

  void addCalls(std::uint32_t Parent, NodeId Callee, std::uint64_t Calls) {
    std::uint32_t Frame = enter(Parent, Callee);
    Entries[Frame] += Calls;
  }

  /// Marks all that the loose nodes lead to, or all that leads to them.
  void unsettle(ArrayRef<SiteId> (CountedGraph::*CallsOf)(NodeId) const,
                NodeId CountedGraph::Site::*OtherEnd) {
    std::vector<bool> Seen(Graph.size());
    for (SmallVector<NodeId> Pending(Loose); !Pending.empty();) {
      NodeId Id = Pending.pop_back_val();
      if (Seen[Id])
        continue;
      Seen[Id] = true;
      Result.IsSettled[Id] = false;
      for (SiteId Call : (Graph.*CallsOf)(Id))
        Pending.push_back(Graph.sites()[Call].*OtherEnd);
    }
  }

  const CountedGraph &Graph;
  std::size_t ManyFrames;
  SureStacks Result;
  DenseMap<std::pair<std::uint32_t, NodeId>, std::uint32_t> Known;
  std::vector<std::uint64_t> Entries; ///< By frame: those sure to be in it.
  std::vector<SmallVector<std::uint32_t, 1>> Stacks; ///< By node: its frames.
  std::vector<std::uint32_t> Homes;
  std::vector<double> CostPerEntry;
  /// The nodes with some cost that may belong on another stack than it is on.
  SmallVector<NodeId> Loose;
};

} // namespace

SureStacks findSureStacks(const CountedGraph &Graph, std::size_t ManyFrames) {
  return Unfolder(Graph, ManyFrames).run();
}

} // namespace profcc
