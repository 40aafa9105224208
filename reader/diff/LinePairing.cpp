#include "reader/diff/LinePairing.h"

#include "reader/model/Branches.h"

#include "llvm/ADT/Hashing.h"

using namespace llvm;

namespace profcc {
namespace {

/// Past this many pairs of lines, those that stand at the same distance from
/// the start are paired. Below it, a total score fits 16 bits.
constexpr std::size_t MaxWeighedPairs = std::size_t{1} << 24;

/// 0 for lines that cannot be partners. One whose calls were changed, by an
/// edit or by other options, is still taken for itself if it runs as often.
unsigned likeness(const LineTraits &Old, const LineTraits &New) {
  unsigned SameCount = Old.Count == New.Count;
  if (Old.Actions != New.Actions)
    return SameCount;
  return 2 * ((Old.Actions ? 3 : 1) + (Old.Blocks == New.Blocks) + SameCount);
}

/// Finds the best pairing of two stretches that start at Offset.
void pairBest(ArrayRef<LineTraits> Old, ArrayRef<LineTraits> New,
              std::size_t Offset, Partners &Result) {
  std::size_t Width = New.size() + 1;
  std::vector<std::uint16_t> Scores((Old.size() + 1) * Width);
  auto Best = [&](std::size_t I, std::size_t J) -> std::uint16_t & {
    return Scores[I * Width + J];
  };
  auto IfPaired = [&](std::size_t I, std::size_t J) -> std::uint16_t {
    unsigned Score = likeness(Old[I], New[J]);
    return Score ? Score + Best(I + 1, J + 1) : 0;
  };
  for (std::size_t I = Old.size(); I-- != 0;)
    for (std::size_t J = New.size(); J-- != 0;)
      Best(I, J) = std::max({IfPaired(I, J), Best(I + 1, J), Best(I, J + 1)});
  for (std::size_t I = 0, J = 0; Best(I, J) != 0;) {
    if (Best(I, J) == IfPaired(I, J))
      Result[Offset + J++] = Offset + I++;
    else if (Best(I, J) == Best(I + 1, J))
      ++I;
    else
      ++J;
  }
}

} // namespace

std::vector<LineTraits> traitsOfLines(const Function &F) {
  std::vector<LineTraits> Traits(F.Lines.size());
  auto Mix = [&](std::size_t LineTraits::*Trait, SourceLine Where,
                 StringRef Name) {
    auto Line =
        std::ranges::lower_bound(F.Lines, Where, {}, &FunctionLine::Where);
    if (Line != F.Lines.end() && Line->Where == Where)
      Traits[Line - F.Lines.begin()].*Trait += hash_value(Name);
  };
  for (const Call &Site : F.Calls)
    Mix(&LineTraits::Actions, Site.Where, Site.Callee);
  for (const Branch &Choice : findBranches(F))
    Mix(&LineTraits::Actions, Choice.Where, "a branch");
  // Clang numbers blocks, and an edit renumbers them.
  for (const Block &B : F.Blocks)
    Mix(&LineTraits::Blocks, B.Start, B.Name.rtrim("0123456789"));
  for (std::size_t I = 0; I < Traits.size(); ++I) {
    Traits[I].Count = F.Lines[I].Count;
    if (I != 0 && Traits[I].Blocks == 0)
      Traits[I].Blocks = Traits[I - 1].Blocks;
  }
  return Traits;
}

Partners pairLines(ArrayRef<LineTraits> Old, ArrayRef<LineTraits> New) {
  auto Alike = [](const LineTraits &A, const LineTraits &B) {
    return A.Actions == B.Actions && A.Blocks == B.Blocks;
  };
  Partners Result(New.size());
  std::size_t Start = 0;
  for (; !Old.empty() && !New.empty() && Alike(Old.front(), New.front());
       ++Start) {
    Result[Start] = Start;
    Old = Old.drop_front();
    New = New.drop_front();
  }
  while (!Old.empty() && !New.empty() && Alike(Old.back(), New.back())) {
    Old = Old.drop_back();
    New = New.drop_back();
    Result[Start + New.size()] = Start + Old.size();
  }
  if (Old.size() * New.size() <= MaxWeighedPairs)
    pairBest(Old, New, Start, Result);
  else
    for (std::size_t I = 0; I < std::min(Old.size(), New.size()); ++I)
      Result[Start + I] = Start + I;
  return Result;
}

} // namespace profcc
