// A depth-first search numbers the blocks. A block heads a loop if an edge
// comes back to it from below it in the search tree, and the loop is whatever
// reaches that edge without leaving the header's subtree. Inner headers are
// found later by the search, so going through the blocks backwards finds inner
// loops first, and each then stands as one node in the loop around it (Havlak's
// algorithm).

#include "reader/model/Loops.h"

#include "reader/model/Measure.h"

#include "llvm/ADT/SmallVector.h"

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
    search();
    for (std::uint32_t Block : reverse(Preorder))
      gatherLoop(Block);
  }

  /// The blocks that can be reached, each after the headers of its loops.
  ArrayRef<std::uint32_t> blocks() const { return Preorder; }
  bool isReached(std::uint32_t Block) const {
    return Nodes[Block].First != None;
  }
  std::uint32_t around(std::uint32_t Header) const {
    return Nodes[Header].Outer;
  }
  std::uint32_t innermost(std::uint32_t Block) const {
    return Nodes[Block].IsHeader ? Block : Nodes[Block].Outer;
  }

private:
  void search();
  void gatherLoop(std::uint32_t Header);
  std::uint32_t outermostSoFar(std::uint32_t Block);

  std::vector<Node> Nodes;
  std::vector<std::uint32_t> Preorder;
};

void Nest::search() {
  SmallVector<std::pair<std::uint32_t, ArrayRef<std::uint32_t>>> Path;
  auto Enter = [&](std::uint32_t Block) {
    Nodes[Block].First = Preorder.size();
    Preorder.push_back(Block);
    Path.push_back({Block, Nodes[Block].Successors});
  };
  Enter(0);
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

/// The jump into a loop statement is on the line of its keyword, whereas the
/// header of a `do` or an endless loop starts with the first statement inside.
SourceLine placeOf(const Function &F, std::uint32_t Header) {
  const Block &B = F.Blocks[Header];
  bool IsStatement = isLoopTest(B) || isLoopBody(B) || roleOf(B) == "do.body";
  if (IsStatement && Header && F.Blocks[Header - 1].End.Line)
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
/// makes one iteration each time that it passes its header.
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

} // namespace

std::vector<Loop> findLoops(const Function &F) {
  if (all_of(F.Edges, [](const Edge &E) { return E.From < E.To; }))
    return {};

  Nest Blocks(F);
  std::vector<Loop> ByHeader(F.Blocks.size());
  for (std::uint32_t Block : Blocks.blocks()) {
    ByHeader[Block].Header = Block;
    if (Blocks.around(Block) != None)
      ByHeader[Block].Depth = ByHeader[Blocks.around(Block)].Depth + 1;
  }
  countEntries(F, Blocks, ByHeader);
  countIterations(F, Blocks, ByHeader);
  countWork(F, Blocks, ByHeader);

  std::vector<Loop> Loops;
  for (auto [Block, L] : enumerate(ByHeader)) {
    if (Blocks.innermost(Block) != Block)
      continue;
    L.Where = placeOf(F, Block);
    if (F.RanOnly)
      L.Entries = L.Entries != 0;
    Loops.push_back(L);
  }
  return Loops;
}

} // namespace profcc
