#include "reader/load/Combine.h"

#include "reader/model/Branches.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace profcc {
namespace {

/// Moves the numbers of blocks, edges and call sites past those of Earlier.
void renumberAfter(const Function &Earlier, Function &F) {
  auto Shift = [&](std::uint32_t &Block) {
    if (Block != NoBlock)
      Block += Earlier.Blocks.size();
  };
  for (Graph &G : F.Graphs) {
    Shift(G.FirstBlock);
    G.FirstEdge += Earlier.Edges.size();
  }
  for (Edge &E : F.Edges) {
    Shift(E.From);
    Shift(E.To);
  }
  for (Branch &B : F.Branches)
    Shift(B.Block);
  for (LoopStatement &L : F.Loops)
    Shift(L.Block);
  for (Call &C : F.Calls)
    C.Site += Earlier.Calls.empty() ? 0 : Earlier.Calls.back().Site + 1;
}

void addLines(std::vector<FunctionLine> &Sum, ArrayRef<FunctionLine> More) {
  std::vector<FunctionLine> All;
  std::ranges::merge(Sum, More, std::back_inserter(All), {},
                     &FunctionLine::Where, &FunctionLine::Where);
  Sum.clear();
  for (const FunctionLine &Line : All) {
    if (Sum.empty() || Sum.back().Where != Line.Where) {
      Sum.push_back(Line);
      continue;
    }
    Sum.back().Count = SaturatingAdd(Sum.back().Count, Line.Count);
    Sum.back().Work = SaturatingAdd(Sum.back().Work, Line.Work);
    Sum.back().HasCount |= Line.HasCount;
  }
}

void add(Function &Sum, Function More) {
  renumberAfter(Sum, More);
  bool Overflowed = false;
  Sum.Entries = SaturatingAdd(Sum.Entries, More.Entries, &Overflowed);
  Sum.Work = SaturatingAdd(Sum.Work, More.Work);
  Sum.IsLocal &= More.IsLocal;
  Sum.RanOnly |= More.RanOnly;
  Sum.LowerBound |= More.LowerBound || Overflowed;
  Sum.Approximate |= More.Approximate;
  append_range(Sum.Graphs, More.Graphs);
  append_range(Sum.Blocks, More.Blocks);
  append_range(Sum.Edges, More.Edges);
  append_range(Sum.Calls, More.Calls);
  append_range(Sum.Loops, More.Loops);
  addLines(Sum.Lines, More.Lines);
  addBranches(Sum.Branches, More.Branches, Sum.RanOnly);
  if (Sum.RanOnly)
    keepOnlyWhetherRan(Sum);
}

/// A function that one file leaves unused may have code from another: as any
/// instance or form, or just on its line if there was no syntax tree.
void dropThoseWithCode(std::vector<Function> &Unused, ArrayRef<Function> Used) {
  if (Unused.empty())
    return;
  std::vector<SourcePosition> Positions;
  DenseSet<std::tuple<std::uint32_t, std::uint32_t>> LinesWithoutSource;
  for (const Function &F : Used) {
    if (F.Origin == FunctionOrigin::Written)
      Positions.push_back(F.position());
    else if (F.Origin == FunctionOrigin::Unknown)
      LinesWithoutSource.insert({F.Where.File, F.Where.Line});
  }
  std::ranges::sort(Positions);
  std::erase_if(Unused, [&](const Function &F) {
    return std::ranges::binary_search(Positions, F.position()) ||
           LinesWithoutSource.contains({F.Where.File, F.Where.Line});
  });
}

/// The name of an unused function says little: a lambda's can differ from file
/// to file. Without a syntax tree, nothing says that two functions are one.
bool areOne(const Function &A, const Function &B) {
  return A.Origin == B.Origin && A.Origin != FunctionOrigin::Unknown &&
         A.position() == B.position() && (A.Name == B.Name || A.Graphs.empty());
}

} // namespace

void keepOnlyWhetherRan(Function &F) {
  auto Reduce = [](std::uint64_t &Count) { Count = Count != 0; };
  Reduce(F.Entries);
  F.Work = 0;
  for (Block &B : F.Blocks) {
    Reduce(B.Count);
    B.Work = 0;
  }
  for (FunctionLine &Line : F.Lines) {
    Reduce(Line.Count);
    Line.Work = 0;
  }
  for (Edge &E : F.Edges)
    Reduce(E.Count);
  for (Call &C : F.Calls)
    Reduce(C.Count);
  for (Branch &B : F.Branches) {
    Reduce(B.Count);
    for (Arm &Way : B.Arms)
      Reduce(Way.Count);
  }
  for (LoopStatement &L : F.Loops) {
    Reduce(L.Entries);
    Reduce(L.Iterations);
  }
}

std::vector<FunctionId> combineFunctions(Model &M,
                                         std::vector<Function> Unused) {
  dropThoseWithCode(Unused, M.Functions);
  // In a profile of flags, a function that never ran is no exception.
  bool RanOnly = !M.Functions.empty() &&
                 all_of(M.Functions, std::mem_fn(&Function::RanOnly));
  for (Function &F : Unused)
    F.RanOnly = RanOnly;

  std::vector<Function> Old = std::exchange(M.Functions, {});
  std::size_t UsedCount = Old.size();
  std::ranges::move(Unused, std::back_inserter(Old));
  auto Order = to_vector(seq<FunctionId>(Old.size()));
  std::ranges::sort(Order, {}, [&](FunctionId Id) {
    const Function &F = Old[Id];
    return std::tie(F.Where, F.Column, F.Ordinal, F.Origin, F.Name, F.Shape);
  });

  std::vector<FunctionId> NewIds(Old.size());
  M.Functions.reserve(Old.size());
  for (FunctionId Id : Order) {
    if (M.Functions.empty() || !areOne(M.Functions.back(), Old[Id]))
      M.Functions.push_back(std::move(Old[Id]));
    else
      add(M.Functions.back(), std::move(Old[Id]));
    NewIds[Id] = M.Functions.size() - 1;
  }
  for (Function &F : M.Functions)
    for (Call &C : F.Calls)
      if (C.Target != NoFunction)
        C.Target = NewIds[C.Target];
  NewIds.resize(UsedCount);
  return NewIds;
}

} // namespace profcc
