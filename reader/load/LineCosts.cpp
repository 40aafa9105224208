#include "reader/load/LineCosts.h"

#include "reader/model/Lines.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace llvm;

namespace profcc {
namespace {

std::uint64_t wholeNumber(double Amount) {
  return Amount < 0x1p64 ? static_cast<std::uint64_t>(std::round(Amount))
                         : UINT64_MAX;
}

template <typename Code>
void addCost(Code &To, std::uint64_t Instructions, std::uint64_t Cost) {
  To.Instructions = SaturatingAdd(To.Instructions, Instructions);
  To.Cost = SaturatingAdd(To.Cost, Cost);
}

void clearCosts(Function &F) {
  F.Instructions = F.Cost = 0;
  F.UncountedCalls.clear();
  for (FunctionLine &Line : F.Lines)
    Line.Instructions = Line.Cost = 0;
  for (Block &B : F.Blocks)
    B.Instructions = B.Cost = 0;
}

void addCall(Function &F, UncountedCall Call) {
  auto KeyOf = [](const UncountedCall &C) {
    return std::pair(C.Where, C.Callee);
  };
  auto Same =
      std::ranges::lower_bound(F.UncountedCalls, KeyOf(Call), {}, KeyOf);
  if (Same == F.UncountedCalls.end() || KeyOf(*Same) != KeyOf(Call)) {
    F.UncountedCalls.insert(Same, Call);
    return;
  }
  for (auto Field : {&UncountedCall::Count, &UncountedCall::Bytes,
                     &UncountedCall::UnknownSizes, &UncountedCall::Price})
    (*Same).*Field = SaturatingAdd((*Same).*Field, Call.*Field);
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

  // A line that no block spans, such as the function's first, is the entry's.
  for (auto [Line, Weight] : zip_equal(F.Lines, Weights))
    if (Weight == 0)
      addCost(F.Blocks.front(), Line.Instructions, Line.Cost);
  for (Block &B : F.Blocks) {
    double Instructions = 0, Cost = 0;
    for (std::size_t Line : LinesOf(B)) {
      double Share = Weights[Line] == 0 ? 0 : WeightOf(B, Line) / Weights[Line];
      Instructions += Share * static_cast<double>(F.Lines[Line].Instructions);
      Cost += Share * static_cast<double>(F.Lines[Line].Cost);
    }
    addCost(B, wholeNumber(Instructions), wholeNumber(Cost));
  }
}

} // namespace

void shareOutCharges(Model &M, InlinedCode Inlined) {
  for (Function &F : M.Functions)
    clearCosts(F);

  auto LocationOf = [&](const auto &Each) {
    return Inlined == InlinedCode::KeepsItsName ? Each.From.Written
                                                : Each.From.Holder;
  };
  auto AddAt = [&](CodeLocation At, std::uint64_t Instructions,
                   std::uint64_t Cost) {
    Function &F = M.Functions[At.Function];
    addCost(F, Instructions, Cost);
    if (FunctionLine *Line = lineFor(F, At.Where))
      addCost(*Line, Instructions, Cost);
  };

  // Instructions come in fractions, so each line is rounded once.
  std::ranges::sort(M.Charges, {}, [&](const Charge &Each) {
    return std::pair(LocationOf(Each), Each.Instructions);
  });
  for (auto Next = M.Charges.begin(); Next != M.Charges.end();) {
    CodeLocation At = LocationOf(*Next);
    double Sum = 0;
    for (; Next != M.Charges.end() && LocationOf(*Next) == At; ++Next)
      Sum += Next->Instructions;
    AddAt(At, wholeNumber(Sum), wholeNumber(Sum));
  }
  for (const CallCharge &Each : M.CallCharges) {
    CodeLocation At = LocationOf(Each);
    AddAt(At, 0, Each.Call.Price);
    Function &Caller = M.Functions[At.Function];
    UncountedCall Call = Each.Call;
    Call.Where = At.Where.Line ? At.Where : Caller.Where;
    addCall(Caller, Call);
  }
  for (Function &F : M.Functions)
    if (F.Cost != 0 && !F.Blocks.empty())
      shareAmongBlocks(F);
}

} // namespace profcc
