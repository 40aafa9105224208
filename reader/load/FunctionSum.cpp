#include "reader/load/FunctionSum.h"

#include "reader/load/Combine.h"
#include "reader/model/Lines.h"

#include "llvm/ADT/SmallVector.h"

using namespace llvm;

namespace profcc {

FunctionSum::FunctionSum(const FunctionDescription &First,
                         const ModuleContext &Module) {
  Sum.Name = Module.Keep(First.Name);
  Sum.Where = Module.inModel(First.Where);
  Sum.Shape = First.Shape;
  Sum.IsLocal = true;

  Sum.Blocks.reserve(First.Blocks.size());
  for (const BlockDescription &B : First.Blocks)
    Sum.Blocks.push_back({Module.Keep(B.Name), Module.inModel(B.Start),
                          Module.inModel(B.End), B.EndColumn});
  Sum.Edges.reserve(First.Edges.size());
  for (const EdgeDescription &E : First.Edges)
    Sum.Edges.push_back({E.From, E.To, E.Kind, Module.Keep(E.Cases)});
  if (!First.Blocks.empty())
    Sum.Graphs.push_back({First.Shape, 0,
                          static_cast<std::uint32_t>(Sum.Blocks.size()), 0,
                          static_cast<std::uint32_t>(Sum.Edges.size())});
  Sum.Calls.reserve(First.Calls.size());
  for (auto [Site, C] : enumerate(First.Calls))
    Sum.Calls.push_back({Module.inModel(C.Where), Module.Keep(C.Callee),
                         NoFunction, static_cast<std::uint32_t>(Site)});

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
      Lines.push_back({L.Piece, Module.inModel(L.Where)});
  takeSource(First.Source, Module);
}

void FunctionSum::takeSource(const SourceDescription &Source,
                             const ModuleContext &Module) {
  Sum.Origin = Source.Origin;
  Sum.Column = Source.Column;
  Sum.Ordinal = Source.Ordinal;
  Statements.reserve(Source.Statements.size() + 1);
  for (const StatementDescription &S : Source.Statements)
    Statements.push_back({Module.inModel(S.Where)});

  Sum.Branches.reserve(Source.Branches.size());
  for (const BranchDescription &Described : Source.Branches) {
    Branch &B = Sum.Branches.emplace_back();
    B.Kind = Described.IsSwitch ? Branch::Switch : Branch::Condition;
    B.InAssert = Described.InAssert;
    B.Block = Described.Block;
    B.Where = Module.inModel(Described.Position.Where);
    B.Column = Described.Position.Column;
    B.Ordinal = Described.Position.Ordinal;
    B.Text = Module.Keep(Described.Text);
    for (const ArmDescription &Way : Described.Arms)
      B.Arms.push_back({Way.Label.str()});
  }
  for (const LoopDescription &L : Source.Loops) {
    Sum.Loops.push_back({L.Position, L.Depth, L.Block});
    Sum.Loops.back().Position.Where = Module.inModel(L.Position.Where);
  }
}

bool FunctionSum::fits(const FunctionDescription &Copy) const {
  auto ArmCount = [](const auto &B) { return B.Arms.size(); };
  return Copy.Pieces.size() == Pieces.size() &&
         Copy.Edges.size() == Sum.Edges.size() &&
         Copy.Calls.size() == Sum.Calls.size() &&
         Copy.Source.Statements.size() == Statements.size() &&
         Copy.Source.Loops.size() == Sum.Loops.size() &&
         std::ranges::equal(Copy.Source.Branches, Sum.Branches, {}, ArmCount,
                            ArmCount);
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
  for (auto [Mine, Its] : zip_equal(Statements, Copy.Source.Statements))
    addCount(Mine.Count, Module.Values[Its.Count]);
  for (auto [Mine, Its] : zip_equal(Sum.Branches, Copy.Source.Branches))
    for (auto [MyArm, ItsArm] : zip_equal(Mine.Arms, Its.Arms))
      addCount(MyArm.Count, Module.Values[ItsArm.Count]);
  for (auto [Mine, Its] : zip_equal(Sum.Loops, Copy.Source.Loops)) {
    addCount(Mine.Entries, Module.Values[Its.Entries]);
    addCount(Mine.Iterations, Module.Values[Its.Iterations]);
  }

  auto Has = [&](std::uint32_t Trait) { return (Copy.Traits & Trait) != 0; };
  Sum.RanOnly |= Module.HasFlags;
  Sum.IsLocal &= Has(FunctionDescription::Local);
  Found.OmitsOperand |= Has(FunctionDescription::OmitsOperand);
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
  Sum.Entries = Sum.Blocks.empty() ? 0 : Sum.Blocks.front().Count;
}

void FunctionSum::countLines() {
  if (Sum.Origin == FunctionOrigin::Unknown)
    for (const LineDescription &L : Lines)
      Statements.push_back({L.Where, Pieces[L.Piece].Count});
  // Even a generated function needs a line to put its work on.
  if (Sum.Where.Line) {
    FunctionLine &Own = Statements.emplace_back(FunctionLine{Sum.Where});
    Own.HasCount = Sum.Origin != FunctionOrigin::Generated;
    Own.Count = Own.HasCount ? Sum.Entries : 0;
  }

  std::erase_if(Statements,
                [](const FunctionLine &L) { return !L.Where.Line; });
  std::ranges::sort(Statements, {}, &FunctionLine::Where);
  SmallVector<FunctionLine, 64> Merged;
  for (const FunctionLine &L : Statements) {
    if (Merged.empty() || Merged.back().Where != L.Where)
      Merged.push_back(L);
    Merged.back().Count = std::max(Merged.back().Count, L.Count);
    Merged.back().HasCount |= L.HasCount;
  }
  Sum.Lines.assign(Merged.begin(), Merged.end());
}

/// A piece's work is split evenly among its lines. The function's own line
/// takes that of the pieces that have none.
void FunctionSum::shareWorkAmongLines() {
  auto Give = [&](SourceLine Where, std::uint64_t Work) {
    if (FunctionLine *Line = Work ? lineFor(Sum, Where) : nullptr)
      Line->Work = SaturatingAdd(Line->Work, Work);
  };
  ArrayRef<LineDescription> Rest = Lines;
  for (std::size_t Index = 0; Index < Pieces.size(); ++Index) {
    ArrayRef<LineDescription> Its = Rest.take_while(
        [&](const LineDescription &L) { return L.Piece == Index; });
    Rest = Rest.drop_front(Its.size());
    std::uint64_t Work = workOf(Pieces[Index]);
    if (Its.empty())
      Give(Sum.Where, Work);
    for (auto [Nth, L] : enumerate(Its))
      Give(L.Where, Work / Its.size() + (Nth < Work % Its.size()));
  }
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
  for (FunctionLine &L : Statements)
    Renumber(L.Where);
  for (Branch &B : Sum.Branches)
    Renumber(B.Where);
  for (LoopStatement &L : Sum.Loops)
    Renumber(L.Position.Where);

  countBlocks();
  countLines();
  shareWorkAmongLines();
  for (Branch &B : Sum.Branches)
    for (const Arm &Way : B.Arms)
      B.Count = SaturatingAdd(B.Count, Way.Count);
  if (Sum.RanOnly)
    keepOnlyWhetherRan(Sum);

  // Freed now, so that the next function can reuse the memory.
  Pieces = std::vector<Piece>();
  Lines = std::vector<LineDescription>();
  Statements = std::vector<FunctionLine>();
  return std::move(Sum);
}

} // namespace profcc
