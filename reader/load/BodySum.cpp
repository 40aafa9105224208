#include "reader/load/BodySum.h"

#include "reader/load/ModuleSummary.h"
#include "reader/model/Branches.h"
#include "reader/model/Lines.h"

#include "llvm/ADT/Sequence.h"

#include <cmath>

using namespace llvm;

namespace profcc {
namespace {

void addTo(std::uint64_t &Sum, std::uint64_t More) {
  Sum = SaturatingAdd(Sum, More);
}

void addLines(List<FunctionLine> &Sum, ArrayRef<FunctionLine> More) {
  std::vector<FunctionLine> All;
  std::ranges::merge(Sum, More, std::back_inserter(All), {},
                     &FunctionLine::Where, &FunctionLine::Where);
  Sum.clear();
  for (const FunctionLine &Line : All) {
    if (Sum.empty() || Sum.back().Where != Line.Where) {
      Sum.push_back(Line);
      continue;
    }
    addTo(Sum.back().Count, Line.Count);
    addAmounts(Sum.back(), Line);
    Sum.back().HasCount |= Line.HasCount;
  }
}

/// Clang gives a function other blocks at -O0 than at -O2, so those stand side
/// by side. But the lines and branches are the source's, and add up.
void addVariant(Function &F, Body More) {
  auto Shift = [&](std::uint32_t &Block) {
    if (Block != NoBlock)
      Block += F.Blocks.size();
  };
  for (Graph &G : More.Graphs) {
    Shift(G.FirstBlock);
    G.FirstEdge += F.Edges.size();
  }
  for (Edge &E : More.Edges) {
    Shift(E.From);
    Shift(E.To);
  }
  for (Branch &B : More.Branches)
    Shift(B.Block);
  for (LoopStatement &L : More.Loops)
    Shift(L.Block);
  append_range(F.Graphs, More.Graphs);
  append_range(F.Blocks, More.Blocks);
  append_range(F.Edges, More.Edges);
  append_range(F.Loops, More.Loops);
  addLines(F.Lines, More.Lines);
  std::vector<Branch> Branches(F.Branches.begin(), F.Branches.end());
  addBranches(Branches, More.Branches, F);
  F.Branches.assign(Branches.begin(), Branches.end());
}

/// Makes each count 0 or 1, as Qualifiers::RanOnly promises.
void keepOnlyWhetherRan(Body &Code) {
  auto Reduce = [](std::uint64_t &Count) { Count = Count != 0; };
  for (Block &B : Code.Blocks)
    Reduce(B.Count);
  for (FunctionLine &Line : Code.Lines)
    Reduce(Line.Count);
  for (Edge &E : Code.Edges)
    Reduce(E.Count);
  for (Branch &B : Code.Branches) {
    Reduce(B.Count);
    for (Arm &Way : B.Arms)
      Reduce(Way.Count);
  }
  for (LoopStatement &L : Code.Loops) {
    Reduce(L.Entries);
    Reduce(L.Iterations);
  }
}

/// The blocks of the source do not survive optimisation, but its lines do. So a
/// line's cost is divided among the blocks that span it, by their work per
/// line. In `for (i = 0; i < n; ++i)` the first clause gets next to nothing.
void shareAmongBlocks(Function &F) {
  auto LinesOf = [&](const Block &B) {
    SourceLine End = B.End.Line && B.End.File == B.Start.File ? B.End : B.Start;
    auto [Low, High] = std::minmax(B.Start, End);
    return seq<std::size_t>(
        std::ranges::lower_bound(F.Lines, Low, {}, &FunctionLine::Where) -
            F.Lines.begin(),
        std::ranges::upper_bound(F.Lines, High, {}, &FunctionLine::Where) -
            F.Lines.begin());
  };
  // A block that ends with a jump back to its loop's first line spans other
  // blocks' lines too. A line cannot be part of a block that ran more often.
  auto WeightOf = [&](const Block &B, std::size_t Line) {
    return B.Count <= F.Lines[Line].Count
               ? static_cast<double>(B.Work) / LinesOf(B).size()
               : 0;
  };
  std::vector<double> Weights(F.Lines.size());
  for (const Block &B : F.Blocks)
    for (std::size_t Line : LinesOf(B))
      Weights[Line] += WeightOf(B, Line);

  // Blocks have their work already. Every other measure comes from the lines.
  for (const MeasureInfo &Each : AllMeasures) {
    if (Each.Id == Measure::Work || F.*Each.Amount == 0)
      continue;
    // A line that no block spans, such as the function's first, is the entry's.
    for (auto [Line, Weight] : zip_equal(F.Lines, Weights))
      if (Weight == 0)
        addTo(F.Blocks.front().*Each.Amount, Line.*Each.Amount);
    for (Block &B : F.Blocks) {
      double Sum = 0;
      for (std::size_t Line : LinesOf(B))
        if (Weights[Line] != 0)
          Sum += WeightOf(B, Line) / Weights[Line] *
                 static_cast<double>(F.Lines[Line].*Each.Amount);
      addTo(B.*Each.Amount, wholePart(std::round(Sum)));
    }
  }
}

/// Shares out among the lines and blocks what the function has beyond its work.
void shareAmounts(const Model &M, Function &F,
                  std::vector<std::pair<SourceLine, double>> &Charges) {
  auto Give = [&](SourceLine Where, const Amounts &More) {
    if (FunctionLine *Line = lineFor(F.Lines, F.Where, Where))
      addAmounts(*Line, More);
  };
  // Instructions come in fractions, so each line is rounded once.
  std::ranges::sort(Charges);
  for (auto Next = Charges.begin(); Next != Charges.end();) {
    SourceLine Where = Next->first;
    double Sum = 0;
    for (; Next != Charges.end() && Next->first == Where; ++Next)
      Sum += Next->second;
    std::uint64_t Instructions = wholePart(std::round(Sum));
    Give(Where, {.Instructions = Instructions, .Cost = Instructions});
  }
  for (const UncountedCall &Call : F.UncountedCalls)
    Give(Call.Where, {.Cost = Call.Price});
  auto Added = M.Source->LineAmounts.find(M.idOf(F));
  if (Added != M.Source->LineAmounts.end())
    for (const auto &[Where, More] : Added->second)
      Give(Where, More);
  if (!F.Blocks.empty() &&
      (F.Cost != 0 || Added != M.Source->LineAmounts.end()))
    shareAmongBlocks(F);
}

} // namespace

void BodySum::read(const FunctionDescription &Copy, const SolvedModule &Module,
                   BodyParts Parts, Keeper Keep) {
  Pieces.clear();
  Lines.clear();
  Statements.clear();

  for (const PieceDescription &P : Copy.Pieces)
    Pieces.push_back({0, P.Size, Module.Values[P.Count].Count});
  for (const LineDescription &L : Copy.Lines)
    if (L.Where.Line)
      Lines.push_back({L.Piece, Module.Loaded.inModel(L.Where)});
  readGraph(Copy, Module, Keep);
  readSource(Copy.Source, Module, Keep);
  if (Parts == BodyParts::All) {
    for (const LoopDescription &L : Copy.Source.Loops) {
      Sum.Loops.push_back({L.Position, L.Depth, L.Block,
                           Module.Values[L.Entries].Count,
                           Module.Values[L.Iterations].Count});
      Sum.Loops.back().Position.Where = Module.Loaded.inModel(L.Position.Where);
    }
  }
}

void BodySum::readGraph(const FunctionDescription &Copy,
                        const SolvedModule &Module, Keeper Keep) {
  if (Copy.Blocks.empty())
    return;
  Sum.Blocks.reserve(Copy.Blocks.size());
  for (const BlockDescription &B : Copy.Blocks) {
    Pieces[B.FirstPiece].Block = Sum.Blocks.size();
    Sum.Blocks.push_back({{},
                          Keep(B.Name),
                          Module.Loaded.inModel(B.Start),
                          Module.Loaded.inModel(B.End),
                          B.EndColumn});
  }
  for (std::size_t Index = 1; Index < Pieces.size(); ++Index)
    Pieces[Index].Block =
        std::max(Pieces[Index].Block, Pieces[Index - 1].Block);
  Sum.Edges.reserve(Copy.Edges.size());
  for (const EdgeDescription &E : Copy.Edges)
    Sum.Edges.push_back(
        {E.From, E.To, E.Kind, Keep(E.Cases), Module.Values[E.Count].Count});
  Sum.Graphs.push_back({Copy.Shape, 0,
                        static_cast<std::uint32_t>(Sum.Blocks.size()), 0,
                        static_cast<std::uint32_t>(Sum.Edges.size())});
}

void BodySum::readSource(const SourceDescription &Source,
                         const SolvedModule &Module, Keeper Keep) {
  for (const StatementDescription &S : Source.Statements)
    Statements.push_back(
        {Module.Loaded.inModel(S.Where), Module.Values[S.Count].Count});
  Sum.Branches.reserve(Source.Branches.size());
  for (const BranchDescription &Described : Source.Branches) {
    Branch &B = Sum.Branches.emplace_back();
    B.Kind = Described.IsSwitch ? Branch::Switch : Branch::Condition;
    B.InAssert = Described.InAssert;
    B.Block = Described.Block;
    B.Where = Module.Loaded.inModel(Described.Position.Where);
    B.Column = Described.Position.Column;
    B.Ordinal = Described.Position.Ordinal;
    B.Text = Keep(Described.Text);
    B.Arms.resize(Described.Arms.size());
    for (auto [Mine, Its] : zip_equal(B.Arms, Described.Arms)) {
      Mine.Label.append(Its.Label.data(), Its.Label.size());
      Mine.Count = Module.Values[Its.Count].Count;
    }
  }
}

void BodySum::add(const BodySum &More) {
  auto AddCounts = [](auto &Mine, const auto &Its) {
    for (auto [A, B] : zip(Mine, Its))
      addTo(A.Count, B.Count);
  };
  AddCounts(Pieces, More.Pieces);
  AddCounts(Statements, More.Statements);
  AddCounts(Sum.Edges, More.Sum.Edges);
  for (auto [Mine, Its] : zip(Sum.Branches, More.Sum.Branches))
    AddCounts(Mine.Arms, Its.Arms);
  for (auto [Mine, Its] : zip(Sum.Loops, More.Sum.Loops)) {
    addTo(Mine.Entries, Its.Entries);
    addTo(Mine.Iterations, Its.Iterations);
  }
  append_range(Charges, More.Charges);
}

void BodySum::countBlocks(const Function &F) {
  // Backwards, so that a block is left with the count of its first piece.
  for (const Piece &P : reverse(Pieces)) {
    Block &B = Sum.Blocks[P.Block];
    B.Count = P.Count;
    addTo(B.Work, SaturatingMultiply<std::uint64_t>(F.weight(P.Count), P.Size));
  }
}

void BodySum::countLines(const Function &F) {
  if (F.Origin == FunctionOrigin::Unknown)
    for (const LineDescription &L : Lines)
      Statements.push_back({L.Where, Pieces[L.Piece].Count});
  // Even a generated function needs a line to put its work on.
  bool HasCount = F.Origin != FunctionOrigin::Generated;
  Statements.insert(Statements.begin(),
                    {F.Where,
                     HasCount && !Pieces.empty() ? Pieces.front().Count : 0,
                     HasCount});
  if (!std::ranges::is_sorted(Statements, {}, &Statement::Where))
    std::ranges::sort(Statements, {}, &Statement::Where);

  Sum.Lines.reserve(Statements.size());
  for (const Statement &S : Statements) {
    if (!S.Where.Line)
      continue;
    if (Sum.Lines.empty() || Sum.Lines.back().Where != S.Where) {
      Sum.Lines.resize(Sum.Lines.size() + 1);
      Sum.Lines.back().Where = S.Where;
      Sum.Lines.back().HasCount = false;
    }
    Sum.Lines.back().Count = std::max(Sum.Lines.back().Count, S.Count);
    Sum.Lines.back().HasCount |= S.HasCount;
  }
}

/// A piece's work is split evenly among its lines. The function's own line
/// takes that of the pieces that have none.
void BodySum::shareWorkAmongLines(const Function &F) {
  auto Give = [&](SourceLine Where, std::uint64_t Work) {
    if (FunctionLine *Line =
            Work ? lineFor(Sum.Lines, F.Where, Where) : nullptr)
      addTo(Line->Work, Work);
  };
  ArrayRef<LineDescription> Rest = Lines;
  for (std::size_t Index = 0; Index < Pieces.size(); ++Index) {
    ArrayRef<LineDescription> Its = Rest.take_while(
        [&](const LineDescription &L) { return L.Piece == Index; });
    Rest = Rest.drop_front(Its.size());
    auto Work = SaturatingMultiply<std::uint64_t>(F.weight(Pieces[Index].Count),
                                                  Pieces[Index].Size);
    if (Its.empty())
      Give(F.Where, Work);
    for (auto [Nth, L] : enumerate(Its))
      Give(L.Where, Work / Its.size() + (Nth < Work % Its.size()));
  }
}

void BodySum::finish(const Model &M, Function &F,
                     MutableArrayRef<BodySum> Variants, BodyParts Parts) {
  BodySum &First = Variants.front();
  for (BodySum &Each : Variants) {
    if (!Each.Sum.Blocks.empty())
      Each.countBlocks(F);
    Each.countLines(F);
    if (Parts == BodyParts::All)
      Each.shareWorkAmongLines(F);
    for (Branch &B : Each.Sum.Branches)
      for (const Arm &Way : B.Arms)
        addTo(B.Count, Way.Count);
    if (&Each == &First) {
      static_cast<Body &>(F) = std::move(Each.Sum);
    } else {
      addVariant(F, std::move(Each.Sum));
      append_range(First.Charges, Each.Charges);
    }
  }
  if (F.RanOnly)
    keepOnlyWhetherRan(F);
  else if (Parts == BodyParts::All)
    shareAmounts(M, F, First.Charges);
  F.HasBody = true;
}

} // namespace profcc
