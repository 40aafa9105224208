// Random programs are run here with their stacks known, and what is proven from
// the counts alone is held to what really happened.

#include "reader/calls/CallBounds.h"
#include "reader/calls/SureStacks.h"
#include "test/unit/Catch.h"

#include "llvm/ADT/STLExtras.h"

#include <map>
#include <random>

using namespace profcc;

namespace {

using CallPath = std::vector<NodeId>;

class RandomRun {
public:
  explicit RandomRun(unsigned Seed) : Random(Seed), Code(3 + below(6)) {
    bool MayRecurse = Seed % 2 != 0;
    for (auto [Id, Body] : llvm::enumerate(Code))
      for (unsigned Left = 2 + below(3); Left != 0; --Left) {
        NodeId Callee = 1 + below(Code.size() - 1);
        bool Calls = Id == 0 || (below(3) != 0 && (MayRecurse || Callee > Id));
        Body.push_back({Calls ? Callee : 0, Calls ? 0 : 1 + below(9),
                        Id == 0 || below(4) == 0, 1 + below(4)});
      }
    run(0);
    describe();
  }

  CountedGraph Graph;
  std::map<CallPath, std::uint64_t> Stacks; ///< Of the graph's nodes.
  /// The cost under the calls of each site that were not recursive.
  std::map<SiteId, std::uint64_t> UnderSite;

  std::uint64_t
  costWhere(llvm::function_ref<bool(const CallPath &)> Holds) const {
    std::uint64_t Sum = 0;
    for (const auto &[Stack, Cost] : Stacks)
      Sum += Holds(Stack) ? Cost : 0;
    return Sum;
  }

private:
  /// A call, or else code that has a cost.
  struct Step {
    NodeId Callee;
    std::uint64_t Cost;
    bool IsLoop;
    unsigned Odds; ///< Out of 4.
    std::uint64_t Count = 0, Under = 0;
  };

  unsigned below(std::size_t Limit) { return Random() % Limit; }

  std::uint64_t run(NodeId Id) {
    constexpr std::size_t Deepest = 5;
    std::uint64_t Total = 0;
    for (Step &Each : Code[Id]) {
      unsigned Times = Each.IsLoop ? below(4) : below(4) < Each.Odds;
      for (; Times != 0 && !(Each.Callee && Now.size() == Deepest); --Times) {
        ++Each.Count;
        if (!Each.Callee) {
          Total += Each.Cost;
          OfCode[Now] += Each.Cost;
          continue;
        }
        bool IsRecursive = llvm::is_contained(Now, Each.Callee);
        Now.push_back(Each.Callee);
        std::uint64_t Cost = run(Each.Callee);
        Now.pop_back();
        Total += Cost;
        Each.Under += IsRecursive ? 0 : Cost;
        Entered[Each.Callee] = 0;
      }
    }
    return Total;
  }

  void describe() {
    for (auto &[Id, Node] : Entered) {
      std::uint64_t Cost = 0;
      std::vector<CountedGraph::Part> Parts;
      for (const Step &Each : Code[Id]) {
        Cost += Each.Count * Each.Cost;
        if (!Each.IsLoop)
          Parts.push_back({Each.Count, Each.Count * Each.Cost});
      }
      Node = Graph.addNode(Cost, Parts);
    }
    Entered[0] = CountedGraph::Outside;
    for (auto [Id, Node] : Entered)
      for (const Step &Each : Code[Id])
        if (Each.Callee && Each.Count != 0)
          UnderSite[Graph.addSite({Node, Entered.at(Each.Callee), Each.Count,
                                   Each.IsLoop})] = Each.Under;
    Graph.finish();
    for (const auto &[Path, Cost] : OfCode) {
      CallPath Stack;
      for (NodeId Id : Path)
        Stack.push_back(Entered.at(Id));
      Stacks[Stack] = Cost;
    }
  }

  std::mt19937 Random;
  std::vector<std::vector<Step>> Code;
  CallPath Now;
  std::map<CallPath, std::uint64_t> OfCode;
  std::map<NodeId, NodeId> Entered; ///< The node of each function that ran.
};

bool liesIn(std::uint64_t Truth, CostRange Range) {
  return Range.Least <= Truth && Truth <= Range.Most;
}

/// Whether the frames are on the stack in this order, with or without others.
bool isOn(const CallPath &Frames, const CallPath &Stack) {
  auto Next = Stack.begin();
  return llvm::all_of(Frames, [&](NodeId Id) {
    Next = std::find(Next, Stack.end(), Id);
    return Next != Stack.end() && (++Next, true);
  });
}

/// `main` calls `cheap` and `costly`, which call `scan` 9 times and once. Each
/// entry of `scan` costs 2, and its loop costs LoopCost in all.
struct TwoCallers {
  explicit TwoCallers(std::uint64_t LoopCost)
      : Main(Graph.addNode(1)), Cheap(Graph.addNode(1)),
        Costly(Graph.addNode(1)),
        Scan(Graph.addNode(20 + LoopCost, {{10, 20}})) {
    Graph.addSite({CountedGraph::Outside, Main, 1});
    Graph.addSite({Main, Cheap, 1});
    Graph.addSite({Main, Costly, 1});
    Graph.addSite({Cheap, Scan, 9});
    Graph.addSite({Costly, Scan, 1});
    Graph.finish();
  }
  CountedGraph Graph;
  NodeId Main, Cheap, Costly, Scan;
};

} // namespace

TEST_CASE("a callee without a loop is shared out exactly") {
  TwoCallers Program(0);
  CallBounds Bounds(Program.Graph);
  CHECK(Bounds.ofNode(Program.Cheap) == CostRange{19, 19});
  CHECK(Bounds.ofNode(Program.Costly) == CostRange{3, 3});
}

TEST_CASE("the loop of a shared callee may be any caller's") {
  TwoCallers Program(1000);
  CallBounds Bounds(Program.Graph);
  CHECK(Bounds.ofNode(Program.Cheap) == CostRange{19, 1019});
  CHECK(Bounds.ofNode(Program.Main) == CostRange{1023, 1023});
  CHECK(Bounds.ofNodes({Program.Cheap, Program.Costly}) ==
        CostRange{1022, 1022});
}

TEST_CASE("the true inclusive cost lies in its range, whatever the effort") {
  for (unsigned Seed = 0; Seed < 1500; ++Seed) {
    INFO(Seed);
    RandomRun Run(Seed);
    for (std::uint64_t Effort : {0, 40, 100000}) {
      CallBounds Bounds(Run.Graph, Effort);
      for (NodeId Id = 1; Id < Run.Graph.size(); ++Id) {
        REQUIRE(liesIn(
            Run.costWhere([&](const CallPath &S) { return isOn({Id}, S); }),
            Bounds.ofNode(Id)));
        if (Id > 1)
          REQUIRE(liesIn(Run.costWhere([&](const CallPath &S) {
            return isOn({1}, S) || isOn({Id}, S);
          }),
                         Bounds.ofNodes({1, Id})));
      }
      for (auto [Site, Truth] : Run.UnderSite)
        REQUIRE(liesIn(Truth, Bounds.ofSite(Site)));
    }
  }
}

TEST_CASE("stacks lose no cost, and none has more than it truly had") {
  for (unsigned Seed = 0; Seed < 1500; ++Seed) {
    INFO(Seed);
    RandomRun Run(Seed);
    SureStacks Found = findSureStacks(Run.Graph, Seed % 3 == 0 ? 0 : 1000);
    std::vector<CallPath> Paths(1);
    std::vector<std::uint64_t> Own(Run.Graph.size());
    for (auto [Parent, Node, Cost] : llvm::drop_begin(Found.Frames)) {
      Paths.push_back(Paths[Parent]);
      if (Node == SureStacks::Gap)
        continue;
      Paths.back().push_back(Node);
      Own[Node] += Cost;
    }
    for (NodeId Id = 1; Id < Run.Graph.size(); ++Id)
      REQUIRE(Own[Id] == Run.Graph.costOf(Id));

    std::vector<std::uint64_t> Under(Paths.size());
    for (std::size_t Frame = Paths.size() - 1; Frame != 0; --Frame) {
      auto [Parent, Node, Cost] = Found.Frames[Frame];
      Under[Parent] += Under[Frame] += Cost;
      const CallPath &Path = Paths[Frame];
      REQUIRE(Under[Frame] <=
              Run.costWhere([&](const CallPath &S) { return isOn(Path, S); }));
      if (Node == SureStacks::Gap || !Found.IsSettled[Node])
        continue;
      REQUIRE(Under[Frame] == Run.costWhere([&](CallPath S) {
        S.erase(std::unique(S.begin(), S.end()), S.end());
        S.resize(Path.size());
        return S == Path;
      }));
    }
  }
}
