#include "reader/calls/ModelGraph.h"

#include "format/description/Prices.h"
#include "reader/calls/Callbacks.h"
#include "reader/load/Bodies.h"
#include "reader/load/Structure.h"

#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace profcc {
namespace {

constexpr NodeId Outside = CountedGraph::Outside;

/// The functions in which it pays most to know what is outside all loops: those
/// with the most cost, and those that make the most calls. Having few of them
/// keeps a large profile quick.
std::vector<const Function *> chooseDetailed(const Model &M, Measure By) {
  constexpr std::size_t MostOfEachKind = 2000;
  std::vector<std::pair<std::uint64_t, const Function *>> ByCost, ByCalls;
  for (const Function &F : M.Functions) {
    if (F.RanOnly || F.Entries < 2)
      continue;
    ByCost.emplace_back(amountOf(F, By), &F);
    ByCalls.emplace_back(0, &F);
    for (const Call &Site : F.Calls)
      ByCalls.back().first = SaturatingAdd(ByCalls.back().first, Site.Count);
  }
  std::vector<const Function *> Chosen;
  for (auto *Ranked : {&ByCost, &ByCalls}) {
    auto End = Ranked->begin() + std::min(MostOfEachKind, Ranked->size());
    std::ranges::nth_element(*Ranked, End, std::greater());
    append_range(Chosen, make_second_range(make_range(Ranked->begin(), End)));
  }
  std::ranges::sort(Chosen);
  Chosen.erase(std::ranges::unique(Chosen).begin(), Chosen.end());
  return Chosen;
}

/// By block: whether it may have run twice in one call. Only edges that were
/// taken count, so a loop that never went round is none.
std::vector<bool> findRepeating(const Function &F) {
  if (any_of(F.Calls, [](const Call &Site) {
        return Site.Count != 0 &&
               (Site.Callee.contains("setjmp") || Site.Callee == "getcontext");
      }))
    return std::vector<bool>(F.Blocks.size(), true);
  auto Taken =
      make_filter_range(F.Edges, [](const Edge &E) { return E.Count != 0; });
  CountedGraph Flow;
  while (Flow.size() <= F.Blocks.size())
    Flow.addNode();
  for (const Edge &E : Taken)
    Flow.addSite({E.From + 1, E.To + 1, 1});
  Flow.finish();
  std::vector<bool> Repeats(F.Blocks.size());
  for (const Edge &E : Taken)
    if (Flow.cycleOf(E.From + 1) == Flow.cycleOf(E.To + 1))
      Repeats[E.From] = true;
  return Repeats;
}

class GraphBuilder {
public:
  GraphBuilder(const Model &M, Measure By, ModelGraph &Out)
      : M(M), By(By), Out(Out), Graph(Out.Graph), Pointers(M.Source->Pointers),
        Unexplained(M.Functions.size()) {
    Out.Meanings.emplace_back();
    Out.Nodes.assign(M.Functions.size(), Outside);
  }

  void run() {
    std::vector<const Function *> Detailed = chooseDetailed(M, By);
    loadBodies(M, Detailed);
    for (const Function *F : Detailed)
      if (F->Graphs.size() == 1)
        Repeating[F] = findRepeating(*F);
    for (const Function &F : M.Functions)
      if (!F.RanOnly && (F.ran() || amountOf(F, By) != 0))
        addFunction(F);
    forEachFunction(&GraphBuilder::countIndirectCalls);
    forEachFunction(&GraphBuilder::countIndirectEntries);
    forEachFunction(&GraphBuilder::addUnexplainedEntries);
    forEachFunction(&GraphBuilder::addCalls);
    if (By == Measure::Cost)
      forEachFunction(&GraphBuilder::addPrices);
    connectUnknownCode();
    Graph.finish();
    hideSimplePointers();
  }

private:
  /// The calls through pointers of one type, and the entries that they may be.
  struct PointerType {
    std::uint64_t Calls = 0, Entries = 0;
    NodeId Node = Outside;
  };

  void forEachFunction(void (GraphBuilder::*Step)(const Function &)) {
    for (const Function &F : M.Functions)
      if (nodeOf(F) != Outside)
        (this->*Step)(F);
  }
  NodeId nodeOf(const Function &F) const { return Out.Nodes[M.idOf(F)]; }
  NodeId addNode(Callee Meaning, std::uint64_t Cost = 0,
                 ArrayRef<CountedGraph::Part> Parts = {}) {
    Out.Meanings.push_back(Meaning);
    return Graph.addNode(Cost, Parts);
  }
  NodeId unknownNode(NodeId &Kept) {
    if (Kept == Outside)
      Kept = addNode({NoFunction, UnknownCallers, {}});
    return Kept;
  }

  std::uint8_t addressUseOf(const Function &F) const {
    // Only the library's new thread calls these, through their virtual table.
    if (F.Name.starts_with("_ZNSt6thread11_State_impl"))
      return Registered;
    return Pointers.AreComplete ? Pointers.Functions[M.idOf(F)].Use
                                : std::uint8_t{AnyAddressUse};
  }
  TypeHash typeOf(const Function &F) const {
    return Pointers.Functions[M.idOf(F)].Type;
  }
  TypeHash typeOf(const Function &F, const Call &Site) const {
    return Pointers.CallTypes.lookup({M.idOf(F), Site.Site});
  }

  void addFunction(const Function &F) {
    SmallVector<CountedGraph::Part> Parts;
    if (auto Found = Repeating.find(&F); Found != Repeating.end())
      for (auto [Index, B] : enumerate(F.Blocks))
        if (!Found->second[Index])
          Parts.push_back({B.Count, bodyCostOf(B, By)});
    Out.Nodes[M.idOf(F)] =
        addNode({M.idOf(F), F.Name, {}}, bodyCostOf(F, By), Parts);
    Unexplained[M.idOf(F)] = F.Entries;
  }

  bool repeats(const Function &F, const Call &Site) const {
    auto Found = Repeating.find(&F);
    return Found == Repeating.end() || Site.Block >= F.Blocks.size() ||
           Found->second[Site.Block];
  }

  void countIndirectCalls(const Function &F) {
    for (const Call &Site : F.Calls) {
      if (Site.Target != NoFunction)
        Unexplained[Site.Target] -=
            std::min(Unexplained[Site.Target], Site.Count);
      else if (TypeHash Type = Site.Count != 0 && Site.Callee.empty()
                                   ? typeOf(F, Site)
                                   : UnknownType)
        Types[Type].Calls = SaturatingAdd(Types[Type].Calls, Site.Count);
    }
  }

  void countIndirectEntries(const Function &F) {
    if (addressUseOf(F) == AddressTaken && Types.contains(typeOf(F)))
      Types[typeOf(F)].Entries =
          SaturatingAdd(Types[typeOf(F)].Entries, Unexplained[M.idOf(F)]);
  }

  /// The outside if the calls of this type are not all accounted for.
  NodeId nodeOfType(TypeHash Type) {
    auto *Found = Types.find(Type);
    if (Found == Types.end() || Found->second.Calls != Found->second.Entries)
      return Outside;
    if (Found->second.Node == Outside)
      unknownNode(Found->second.Node);
    return Found->second.Node;
  }

  void addUnexplainedEntries(const Function &F) {
    std::uint64_t Count = Unexplained[M.idOf(F)];
    if (Count == 0)
      return;
    std::uint8_t Use = addressUseOf(F);
    NodeId From = Use == AddressTaken ? nodeOfType(typeOf(F)) : Outside;
    bool Repeats = From == Outside;
    // The compiler and the C library call such a function unseen, as they do a
    // program's own memcpy or malloc.
    bool IsCalledUnseen = Repeats && !F.IsLocal && priceOf(F.Name);
    AnyMayCall |= IsCalledUnseen;
    if (Repeats && F.Name != "main" && Use != Registered)
      From = unknownNode(Use == AddressTaken && !IsCalledUnseen ? UnknownCode
                                                                : Anything);
    Out.Unexplained[M.idOf(F)] =
        Graph.addSite({From, nodeOf(F), Count, Repeats});
  }

  void addCalls(const Function &F) {
    bool LeavesCountedCode = AnyMayCall;
    for (const Call &Site : F.Calls) {
      if (Site.Count == 0)
        continue;
      NodeId To = Site.Target != NoFunction ? Out.Nodes[Site.Target]
                  : Site.Callee.empty()     ? nodeOfType(typeOf(F, Site))
                                            : Outside;
      if (To == Outside) {
        LeavesCountedCode |= hasUnknownCallees() && callsBack(Site);
        continue;
      }
      SiteId Added =
          Graph.addSite({nodeOf(F), To, Site.Count, repeats(F, Site)});
      if (Site.Target != NoFunction)
        Out.Sites[&Site] = Added;
    }
    if (LeavesCountedCode)
      Graph.addSite({nodeOf(F), unknownNode(UnknownCode), 1});
  }

  bool hasUnknownCallees() const {
    return UnknownCode != Outside || Anything != Outside;
  }

  bool callsBack(const Call &Site) {
    if (Site.Target != NoFunction || Site.Callee.empty())
      return true;
    auto [Known, IsNew] = CallsBack.try_emplace(Site.Callee);
    if (IsNew)
      Known->second = mayCallBack(Site.Callee);
    return Known->second;
  }

  bool repeats(const Function &F, const UncountedCall &Made) const {
    auto Found = Repeating.find(&F);
    if (Found != Repeating.end() && !is_contained(Found->second, true))
      return false;
    auto Same = make_filter_range(F.Calls, [&](const Call &Site) {
      return Site.Where == Made.Where && Site.Callee == Made.Callee;
    });
    return Same.empty() ||
           any_of(Same, [&](const Call &Site) { return repeats(F, Site); });
  }

  void addPrices(const Function &F) {
    for (const UncountedCall &Made : F.UncountedCalls) {
      if (Made.Price == 0 || Made.Count == 0)
        continue;
      CountedGraph::Part Alike{Made.Count, Made.Bytes == 0 ? Made.Price : 0};
      NodeId Priced =
          addNode({NoFunction, Made.Callee, Made.Where}, Made.Price, Alike);
      Graph.addSite({nodeOf(F), Priced, Made.Count, repeats(F, Made)});
    }
  }

  void connectUnknownCode() {
    if (UnknownCode != Outside && Anything != Outside &&
        !Graph.callsTo(UnknownCode).empty())
      Graph.addSite({UnknownCode, Anything, 1});
    if (Anything != Outside)
      Graph.addSite({Outside, Anything, 1});
    bool HasMain = any_of(M.Functions, [&](const Function &F) {
      return F.Name == "main" && F.Entries != 0 && !F.RanOnly;
    });
    if (UnknownCode != Outside &&
        (!HasMain || M.Source->Counts.HasOtherThreads ||
         Pointers.RegistersUnknown))
      Graph.addSite({Outside, UnknownCode, 1});
  }

  /// A node of ours needs no frame where the frame above it is the true caller.
  void hideSimplePointers() {
    auto HideIf = [&](NodeId Id, auto IsSimple) {
      if (Id != Outside && all_of(Graph.callsTo(Id), [&](SiteId Call) {
            return IsSimple(Graph.sites()[Call].From);
          }))
        Out.Meanings[Id].Name = "";
    };
    for (NodeId Id : {UnknownCode, Anything})
      HideIf(Id, [](NodeId From) { return From == Outside; });
    for (const PointerType &Type : make_second_range(Types))
      HideIf(Type.Node, [&](NodeId From) {
        return Graph.rankOf(From) < Graph.rankOf(Type.Node);
      });
  }

  const Model &M;
  Measure By;
  ModelGraph &Out;
  CountedGraph &Graph;
  const PointerFacts &Pointers;
  std::vector<std::uint64_t> Unexplained; ///< By FunctionId.
  DenseMap<const Function *, std::vector<bool>> Repeating;
  MapVector<std::uint64_t, PointerType> Types;
  DenseMap<StringRef, bool> CallsBack;
  /// The second stands for unknown code and for the outside, either or both.
  NodeId UnknownCode = Outside, Anything = Outside;
  bool AnyMayCall = false;
};

} // namespace

ModelGraph::ModelGraph(const Model &M, Measure By) {
  GraphBuilder(M, By, *this).run();
}

} // namespace profcc
