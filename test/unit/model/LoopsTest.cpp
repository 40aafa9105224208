// Covers what is found in a function's graph: its loops and its branches.

#include "reader/model/Loops.h"
#include "reader/model/Branches.h"
#include "test/unit/Catch.h"
#include "test/unit/model/Samples.h"

#include <random>

using namespace profcc;
using namespace profcc::test;

TEST_CASE("nested loops count their bodies, not their tests") {
  std::vector<Loop> Loops =
      findLoops(graphOf({"entry", "for.cond", "for.body", "while.cond",
                         "invoke.cont", "while.body", "for.inc", "for.end"},
                        {edge(0, 1, 1), edge(1, 2, 3), edge(1, 7, 1),
                         edge(2, 3, 3), edge(3, 4, 15), edge(4, 5, 12),
                         edge(4, 6, 3), edge(5, 3, 12), edge(6, 1, 3)}));
  REQUIRE(Loops.size() == 2);
  CHECK(Loops[0].Entries == 1);
  CHECK(Loops[0].Iterations == 3);
  CHECK(Loops[0].Work == 4 + 3 + 42 + 3);
  CHECK(Loops[1].Depth == 2);
  CHECK(Loops[1].Entries == 3);
  CHECK(Loops[1].Iterations == 12);
  CHECK(Loops[1].Work == 15 + 15 + 12);
}

TEST_CASE("the iteration that breaks out of an endless loop is counted") {
  std::vector<Loop> Loops = findLoops(
      graphOf({"entry", "for.cond", "if.end", "for.end"},
              {edge(0, 1, 1), edge(1, 2, 4), edge(1, 3, 1), edge(2, 1, 4)}));
  CHECK(Loops.at(0).Iterations == 5);
}

TEST_CASE("a loop with two ways in counts both") {
  std::vector<Loop> Loops = findLoops(graphOf(
      {"entry", "a", "b", "out"}, {edge(0, 1, 2), edge(0, 2, 3), edge(1, 2, 9),
                                   edge(2, 1, 7), edge(2, 3, 5)}));
  REQUIRE(Loops.size() == 1);
  CHECK(Loops[0].Irreducible);
  CHECK(Loops[0].Entries == 5);
  CHECK(Loops[0].Iterations == 9);
}

TEST_CASE("on random graphs the outermost loops are the cycles") {
  constexpr std::uint32_t Size = 12;
  std::mt19937 Random(1);
  for (int Round = 0; Round < 300; ++Round) {
    std::vector<Edge> Edges;
    bool Reaches[Size][Size] = {};
    for (std::uint32_t From = 0; From < Size; ++From)
      for (std::uint32_t To = 1; To < Size; ++To)
        if ((Reaches[From][To] = Random() % 7 == 0))
          Edges.push_back(edge(From, To, Random() % 100));
    for (std::uint32_t Via = 0; Via < Size; ++Via)
      for (auto &From : Reaches)
        for (std::uint32_t To = 0; To < Size; ++To)
          From[To] |= From[Via] && Reaches[Via][To];

    auto SameCycle = [&](auto A, auto B) {
      return Reaches[A][B] && Reaches[B][A];
    };
    std::uint64_t Wanted = 0, Found = 0;
    for (const Edge &E : Edges)
      if ((!E.From || Reaches[0][E.From]) && SameCycle(E.To, E.To) &&
          !SameCycle(E.From, E.To))
        Wanted += E.Count;
    for (const Loop &L : findLoops(graphOf({Size, "block"}, Edges)))
      Found += L.Depth == 1 ? L.Entries : 0;
    REQUIRE(Found == Wanted);
  }
}

TEST_CASE("branches leave out the compiler's edges and put the default last") {
  using enum EdgeKind;
  Function F = graphOf({"entry", "a", "b", "c", "d"}, {edge(0, 1, 2, Default),
                                                       {0, 2, Case, "1, 2", 5},
                                                       edge(1, 3, 1),
                                                       edge(1, 4, 1, Unwind),
                                                       edge(2, 3, 4, Hidden),
                                                       edge(2, 4, 1, Hidden)});
  std::vector<Branch> Branches = findBranches(F);
  REQUIRE(Branches.size() == 1);
  CHECK(Branches[0].Kind == Branch::Switch);
  CHECK(Branches[0].Count == 7);
  CHECK(Branches[0].Arms[0].Label == "case 1, 2");
  CHECK(Branches[0].Arms[1].Label == "default");
}
