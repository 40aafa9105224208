// A depth-first search numbers the blocks. A block heads a loop if an edge
// comes back to it from below it in the search tree, and the loop is whatever
// reaches that edge without leaving the header's subtree. Inner headers are
// found later by the search, so going through the blocks backwards finds inner
// loops first, and each then stands as one node in the loop around it (Havlak's
// algorithm).

#include "reader/model/Loops.h"

#include "llvm/ADT/SmallVector.h"

#include <map>

using namespace llvm;

namespace profcc {
namespace {

constexpr std::uint32_t None = UINT32_MAX;

struct Node {
  SmallVector<std::uint32_t, 2> Successors, Predecessors;
  /// The blocks below it in the search tree have the numbers First to Last.
  std::uint32_t First = None, Last = None;
  std::uint32_t Outer = None; ///< The header of the loop around it or its loop.
  std::uint32_t Top = None;   ///< A short cut along the chain of Outer.
  bool IsHeader = false;
};

/// Which loop each block is in. A loop is named by its header.
class Nest {
public:
  explicit Nest(const Function &F) : Nodes(F.Blocks.size()) {
    for (const Edge &E : F.Edges)
      Nodes[E.From].Successors.push_back(E.To);
    if (!F.Blocks.empty())
      search(0);
    for (const Graph &G : drop_begin(F.Graphs, !F.Graphs.empty()))
      search(G.FirstBlock);
    for (std::uint32_t Block : reverse(Preorder))
      gatherLoop(Block);
  }

  /// The blocks that can be reached, each after the headers of its loops.
  ArrayRef<std::uint32_t> blocks() const { return Preorder; }
  bool isReached(std::uint32_t Block) const {
    return Nodes[Block].First != None;
  }
  bool jumpsToItself(std::uint32_t Block) const {
    return is_contained(Nodes[Block].Successors, Block);
  }
  std::uint32_t around(std::uint32_t Header) const {
    return Nodes[Header].Outer;
  }
  std::uint32_t innermost(std::uint32_t Block) const {
    return Nodes[Block].IsHeader ? Block : Nodes[Block].Outer;
  }

private:
  void search(std::uint32_t Entry);
  void gatherLoop(std::uint32_t Header);
  std::uint32_t outermostSoFar(std::uint32_t Block);

  std::vector<Node> Nodes;
  std::vector<std::uint32_t> Preorder;
};

void Nest::search(std::uint32_t Entry) {
  SmallVector<std::pair<std::uint32_t, ArrayRef<std::uint32_t>>> Path;
  auto Enter = [&](std::uint32_t Block) {
    Nodes[Block].First = Preorder.size();
    Preorder.push_back(Block);
    Path.push_back({Block, Nodes[Block].Successors});
  };
  Enter(Entry);
  while (!Path.empty()) {
    auto &[Block, Left] = Path.back();
    if (Left.empty()) {
      Nodes[Block].Last = Preorder.size() - 1;
      Path.pop_back();
      continue;
    }
    std::uint32_t Next = Left.front();
    Left = Left.drop_front();
    Nodes[Next].Predecessors.push_back(Block);
    if (!isReached(Next))
      Enter(Next);
  }
}

std::uint32_t Nest::outermostSoFar(std::uint32_t Block) {
  std::uint32_t Top = Block;
  while (Nodes[Top].Top != None)
    Top = Nodes[Top].Top;
  while (Block != Top)
    Block = std::exchange(Nodes[Block].Top, Top);
  return Top;
}

void Nest::gatherLoop(std::uint32_t Header) {
  Node &Head = Nodes[Header];
  // Afterwards the header's predecessors are all the ways into its loop.
  SmallVector<std::uint32_t> Pending;
  auto Follow = [&](SmallVector<std::uint32_t, 2> Predecessors) {
    for (std::uint32_t From : Predecessors) {
      if (Head.First <= Nodes[From].First && Nodes[From].First <= Head.Last)
        Pending.push_back(From);
      else
        Head.Predecessors.push_back(From);
    }
  };
  Follow(std::exchange(Head.Predecessors, {}));
  Head.IsHeader = !Pending.empty();
  while (!Pending.empty()) {
    std::uint32_t Member = outermostSoFar(Pending.pop_back_val());
    if (Member == Header)
      continue;
    Nodes[Member].Outer = Nodes[Member].Top = Header;
    Follow(std::exchange(Nodes[Member].Predecessors, {}));
  }
}

/// Clang's name for a block, without the number that makes it unique.
StringRef roleOf(const Block &B) { return B.Name.rtrim("0123456789"); }

bool isLoopTest(const Block &B) {
  return roleOf(B) == "for.cond" || roleOf(B) == "while.cond";
}

bool isLoopBody(const Block &B) {
  return roleOf(B) == "for.body" || roleOf(B) == "while.body";
}

bool startsStatement(const Block &B) {
  return isLoopTest(B) || isLoopBody(B) || roleOf(B) == "do.body";
}

/// Runs the iterations that an OpenMP directive has given to a thread.
bool isSharedOutLoop(const Block &B) {
  return roleOf(B) == "omp.inner.for.cond" || roleOf(B) == "omp_loop.header";
}

/// The jump into a loop statement is on the line of its keyword, whereas the
/// header of a `do` or an endless loop starts with the first statement inside.
SourceLine locationOf(const Function &F, std::uint32_t Header) {
  const Block &B = F.Blocks[Header];
  if (startsStatement(B) && Header && F.Blocks[Header - 1].End.Line)
    return F.Blocks[Header - 1].End;
  return B.Start.Line ? B.Start : F.Where;
}

/// Loops is indexed by header, here and below.
void countEntries(const Function &F, const Nest &Blocks,
                  MutableArrayRef<Loop> Loops) {
  auto DepthOf = [&](std::uint32_t L) {
    return L == None ? 0 : Loops[L].Depth;
  };
  for (const Edge &E : F.Edges) {
    if (!Blocks.isReached(E.From))
      continue;
    std::uint32_t Left = Blocks.innermost(E.From);
    std::uint32_t Entered = Blocks.innermost(E.To);
    while (Entered != None && Entered != Left) {
      if (DepthOf(Left) > DepthOf(Entered)) {
        Left = Blocks.around(Left);
        continue;
      }
      Loop &L = Loops[Entered];
      L.Entries = SaturatingAdd(L.Entries, E.Count);
      L.Irreducible |= E.To != L.Header;
      Entered = Blocks.around(Entered);
    }
  }
}

/// No shape tells the test of a `while` from an `if` that breaks out of an
/// endless loop, but the names of the blocks do. A loop without such names
/// makes one iteration each time that it reaches its header.
void countIterations(const Function &F, const Nest &Blocks,
                     MutableArrayRef<Loop> Loops) {
  std::vector<bool> InTest(F.Blocks.size());
  for (auto [Index, B] : enumerate(F.Blocks)) {
    std::uint32_t Header = Blocks.innermost(Index);
    if (Header == None)
      continue;
    if (Header == Index || (InTest[Header] && isLoopBody(B)))
      Loops[Header].Iterations = B.Count;
    if (isLoopTest(B) || isLoopBody(B))
      InTest[Header] = Header == Index && isLoopTest(B);
  }
}

void countWork(const Function &F, const Nest &Blocks,
               MutableArrayRef<Loop> Loops) {
  for (std::uint32_t Block : reverse(Blocks.blocks())) {
    addAmounts(Loops[Block], F.Blocks[Block]);
    if (std::uint32_t Outer = Blocks.around(Block); Outer != None)
      addAmounts(Loops[Outer], Loops[Block]);
  }
}

/// The loops of the graph, indexed by header.
std::vector<Loop> measureLoops(const Function &F, const Nest &Blocks) {
  std::vector<Loop> Loops(F.Blocks.size());
  for (std::uint32_t Block : Blocks.blocks()) {
    Loops[Block].Header = Block;
    Loops[Block].Where = locationOf(F, Block);
    if (Blocks.around(Block) != None)
      Loops[Block].Depth = Loops[Blocks.around(Block)].Depth + 1;
  }
  countEntries(F, Blocks, Loops);
  countIterations(F, Blocks, Loops);
  countWork(F, Blocks, Loops);
  return Loops;
}

/// Clang writes loops of its own, as to construct the elements of an array. The
/// name of a user's label has no dot.
bool isCompilersLoop(const Block &Header) {
  auto [Purpose, Rest] = roleOf(Header).split('.');
  if (Rest.empty())
    return Purpose == "atomic_op" || Purpose == "atomic_cont";
  return is_contained({"arrayctor", "arraydestroy", "arrayinit", "new",
                       "vla-init", "omp", "omp_loop"},
                      Purpose);
}

/// A statement has its own counts, and takes its work from the loop of the
/// graph that its body is in. If its body always leaves it, there is none.
class LoopMatcher {
public:
  explicit LoopMatcher(const Function &F)
      : F(F), Blocks(F), InGraph(measureLoops(F, Blocks)),
        IsStatement(F.Blocks.size()) {}

  std::vector<Loop> run() {
    std::vector<Loop> Loops;
    for (const LoopStatement &Statement : F.Loops)
      Loops.push_back(match(Statement));
    for (auto [L, Statement] : zip_equal(Loops, F.Loops))
      L.Depth += countAround(Statement.Block, &LoopMatcher::isOtherLoop);
    for (auto [Header, L] : enumerate(InGraph)) {
      if (Blocks.innermost(Header) != Header || !isOtherLoop(Header))
        continue;
      L.Depth = countAround(Header, &LoopMatcher::isListed);
      Loops.push_back(L);
    }
    return Loops;
  }

private:
  Loop match(const LoopStatement &Statement) {
    std::uint32_t Header =
        Statement.Block == NoBlock ? None : Blocks.innermost(Statement.Block);
    Loop L;
    L.Header = Statement.Block;
    if (Header != None && !IsStatement[Header] &&
        (startsStatement(F.Blocks[Header]) ||
         isSharedOutLoop(F.Blocks[Header]) || InGraph[Header].Irreducible)) {
      IsStatement[Header] = true;
      L = InGraph[Header];
    }
    // The start of the statement does not see the jumps into its middle, and
    // OpenMP may leave it behind in another function.
    if (!L.Irreducible && Statement.Entries != 0)
      L.Entries = Statement.Entries;
    L.Iterations = Statement.Iterations;
    L.Depth = Statement.Depth;
    L.Where = Statement.Position.Where;
    L.Column = Statement.Position.Column;
    L.Ordinal = Statement.Position.Ordinal;
    return L;
  }

  bool isListed(std::uint32_t Header) const {
    if (F.Origin == FunctionOrigin::Unknown || IsStatement[Header])
      return true;
    // A statement that was not described is `while (0)` or the compiler's own,
    // unless it is `while (1);`, which takes no probe.
    const Block &Head = F.Blocks[Header];
    if (startsStatement(Head) && !InGraph[Header].Irreducible)
      return Blocks.jumpsToItself(Header);
    return !isCompilersLoop(Head);
  }
  /// Made of gotos, or not known from a syntax tree.
  bool isOtherLoop(std::uint32_t Header) const {
    return !IsStatement[Header] && isListed(Header);
  }

  unsigned countAround(std::uint32_t Block,
                       bool (LoopMatcher::*Counts)(std::uint32_t) const) const {
    unsigned Found = 0;
    for (std::uint32_t Header = Block == NoBlock ? None
                                                 : Blocks.innermost(Block);
         Header != None; Header = Blocks.around(Header))
      Found += (this->*Counts)(Header);
    return Found;
  }

  const Function &F;
  Nest Blocks;
  std::vector<Loop> InGraph;
  std::vector<bool> IsStatement;
};

/// Each graph of a function has its own copy of each loop.
std::vector<Loop> sumOverGraphs(ArrayRef<Loop> Copies) {
  std::vector<Loop> Loops;
  std::map<SourcePosition, std::size_t> Index;
  for (const Loop &Copy : Copies) {
    auto [Entry, IsNew] = Index.try_emplace(Copy.position(), Loops.size());
    if (IsNew) {
      Loops.push_back(Copy);
      continue;
    }
    Loop &Sum = Loops[Entry->second];
    Sum.Entries = SaturatingAdd(Sum.Entries, Copy.Entries);
    Sum.Iterations = SaturatingAdd(Sum.Iterations, Copy.Iterations);
    addAmounts(Sum, Copy);
  }
  return Loops;
}

} // namespace

std::vector<Loop> findLoops(const Function &F) {
  assert(F.HasBody);
  if (F.Loops.empty() &&
      all_of(F.Edges, [](const Edge &E) { return E.From < E.To; }))
    return {};

  std::vector<Loop> Loops = LoopMatcher(F).run();
  if (F.Graphs.size() != 1 && F.Origin != FunctionOrigin::Unknown)
    Loops = sumOverGraphs(Loops);
  for (Loop &L : Loops) {
    L.Entries = F.sum(L.Entries, 0);
    L.Iterations = F.sum(L.Iterations, 0);
  }
  return Loops;
}

} // namespace profcc
