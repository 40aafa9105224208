#include "reader/model/FunctionSum.h"

#include "llvm/ADT/SmallVector.h"

using namespace llvm;

namespace profcc {

FunctionSum::FunctionSum(const FunctionDescription &First,
                         const ModuleContext &Module) {
  auto Place = [&](SourceLine Where) {
    return SourceLine{Module.Files[Where.File], Where.Line};
  };
  Sum.Name = Module.Keep(First.Name);
  Sum.Where = Place(First.Where);
  Sum.Shape = First.Shape;
  Sum.IsLocal = true;

  Sum.Blocks.reserve(First.Blocks.size());
  for (const BlockDescription &B : First.Blocks)
    Sum.Blocks.push_back(
        {Module.Keep(B.Name), Place(B.Start), Place(B.End), B.EndColumn});
  Sum.Edges.reserve(First.Edges.size());
  for (const EdgeDescription &E : First.Edges)
    Sum.Edges.push_back({E.From, E.To, E.Kind, Module.Keep(E.Cases)});
  if (!First.Blocks.empty())
    Sum.Graphs.push_back({First.Shape, 0,
                          static_cast<std::uint32_t>(Sum.Blocks.size()), 0,
                          static_cast<std::uint32_t>(Sum.Edges.size())});
  Sum.Calls.reserve(First.Calls.size());
  for (auto [Site, C] : enumerate(First.Calls))
    Sum.Calls.push_back({Place(C.Where), Module.Keep(C.Callee), NoFunction,
                         static_cast<std::uint32_t>(Site)});

  Pieces.reserve(First.Pieces.size());
  std::uint32_t Block = 0;
  for (auto [Index, P] : enumerate(First.Pieces)) {
    if (Block + 1 < First.Blocks.size() &&
        First.Blocks[Block + 1].FirstPiece == Index)
      ++Block;
    Pieces.push_back({Block, P.Size});
  }
  Lines.reserve(First.Lines.size());
  for (const LineDescription &L : First.Lines)
    if (L.Where.Line)
      Lines.push_back({L.Piece, Place(L.Where)});
}

bool FunctionSum::fits(const FunctionDescription &Copy) const {
  return Copy.Pieces.size() == Pieces.size() &&
         Copy.Edges.size() == Sum.Edges.size() &&
         Copy.Calls.size() == Sum.Calls.size();
}

void FunctionSum::addCount(std::uint64_t &Count, SolvedValue Value) {
  bool Overflowed = false;
  Count = SaturatingAdd(Count, Value.Count, &Overflowed);
  Found.Saturated |= Overflowed || Value.Saturated;
  Found.Negative |= Value.Negative;
  Found.Delayed |= Value.Delayed;
}

void FunctionSum::add(const FunctionDescription &Copy,
                      const ModuleContext &Module) {
  for (auto [Mine, Its] : zip_equal(Pieces, Copy.Pieces))
    addCount(Mine.Count, Module.Values[Its.Count]);
  for (auto [Mine, Its] : zip_equal(Sum.Edges, Copy.Edges))
    addCount(Mine.Count, Module.Values[Its.Count]);

  auto Has = [&](std::uint32_t Flag) { return (Copy.Flags & Flag) != 0; };
  Sum.RanOnly |= Module.HasFlags;
  Sum.IsLocal &= Has(FunctionDescription::Local);
  Found.Incomplete |= Has(FunctionDescription::Incomplete);
  Found.UsedOutside |= Has(FunctionDescription::UsedOutside);
  Found.Defined |= !Has(FunctionDescription::Borrowed);
}

std::uint64_t FunctionSum::workOf(const Piece &P) const {
  return Sum.RanOnly ? 0 : SaturatingMultiply<std::uint64_t>(P.Count, P.Size);
}

void FunctionSum::countBlocks() {
  // Backwards, so that a block is left with the count of its first piece.
  for (const Piece &P : reverse(Pieces)) {
    Block &B = Sum.Blocks[P.Block];
    B.Count = P.Count;
    B.Work = SaturatingAdd(B.Work, workOf(P));
    Sum.Work = SaturatingAdd(Sum.Work, workOf(P));
  }
  Sum.Entries = Sum.Blocks.front().Count;
}

void FunctionSum::countLines() {
  // A piece's work is split evenly among its lines. The function's own line
  // takes that of the pieces that have none.
  SmallVector<FunctionLine, 64> All;
  FunctionLine Own{Sum.Where, Sum.Entries};
  ArrayRef<LineDescription> Rest = Lines;
  for (std::size_t Index = 0; Index < Pieces.size(); ++Index) {
    ArrayRef<LineDescription> Its = Rest.take_while(
        [&](const LineDescription &L) { return L.Piece == Index; });
    Rest = Rest.drop_front(Its.size());
    std::uint64_t Work = workOf(Pieces[Index]);
    if (Its.empty())
      Own.Work = SaturatingAdd(Own.Work, Work);
    for (auto [Nth, L] : enumerate(Its))
      All.push_back({L.Where, Pieces[Index].Count,
                     Work / Its.size() + (Nth < Work % Its.size())});
  }
  if (Own.Where.Line)
    All.push_back(Own);

  std::ranges::sort(All, {}, &FunctionLine::Where);
  SmallVector<FunctionLine, 64> Merged;
  for (const FunctionLine &L : All) {
    if (Merged.empty() || Merged.back().Where != L.Where)
      Merged.push_back({L.Where});
    Merged.back().Count = std::max(Merged.back().Count, L.Count);
    Merged.back().Work = SaturatingAdd(Merged.back().Work, L.Work);
  }
  Sum.Lines.assign(Merged.begin(), Merged.end());
}

Function FunctionSum::finish(ArrayRef<std::uint32_t> NewFiles) && {
  auto Renumber = [&](SourceLine &Where) { Where.File = NewFiles[Where.File]; };
  Renumber(Sum.Where);
  for (Block &B : Sum.Blocks) {
    Renumber(B.Start);
    Renumber(B.End);
  }
  for (Call &C : Sum.Calls)
    Renumber(C.Where);
  for (LineDescription &L : Lines)
    Renumber(L.Where);

  if (Sum.RanOnly) {
    for (Piece &P : Pieces)
      P.Count = P.Count != 0;
    for (Edge &E : Sum.Edges)
      E.Count = E.Count != 0;
  }
  countBlocks();
  countLines();

  // Freed now, so that the next function can reuse the memory.
  Pieces = std::vector<Piece>();
  Lines = std::vector<LineDescription>();
  return std::move(Sum);
}

} // namespace profcc
