#include "reader/model/Lines.h"

#include "reader/model/Measure.h"

using namespace llvm;

namespace profcc {
namespace {

/// What one function has in a line.
struct LineShare : LineCount {
  bool Forwards = false;
  bool HasCount = true;
};

LineCount sumLine(ArrayRef<LineShare> Parts) {
  LineCount Sum{Parts.front().Line};
  bool AnyCounts = false;
  bool OnlyForwarders = all_of(Parts, std::mem_fn(&LineShare::Forwards));
  for (const LineShare &Part : Parts) {
    addAmounts(Sum, Part);
    if (!Part.HasCount || (Part.Forwards && !OnlyForwarders))
      continue;
    bool Overflowed = false;
    Sum.Count = SaturatingAdd(Sum.Count, Part.Count, &Overflowed);
    Sum.LowerBound |= Part.LowerBound || Overflowed;
    Sum.Approximate |= Part.Approximate;
    // A flag that is not set is an exact count of zero.
    Sum.RanOnly |= Part.RanOnly && Part.Count;
    AnyCounts |= !Part.RanOnly;
  }
  Sum.RanOnly |= !AnyCounts;
  if (Sum.RanOnly)
    Sum.Count = Sum.Count != 0;
  return Sum;
}

std::vector<LineCount> sumByLine(std::vector<LineShare> Shares) {
  if (!std::ranges::is_sorted(Shares, {}, &LineShare::Line))
    std::ranges::sort(Shares, {}, &LineShare::Line);
  std::vector<LineCount> Lines;
  for (ArrayRef<LineShare> Rest = Shares; !Rest.empty();) {
    ArrayRef<LineShare> Parts = Rest.take_while(
        [&](const LineShare &L) { return L.Line == Rest.front().Line; });
    Rest = Rest.drop_front(Parts.size());
    if (any_of(Parts, std::mem_fn(&LineShare::HasCount)))
      Lines.push_back(sumLine(Parts));
  }
  Lines.shrink_to_fit();
  return Lines;
}

} // namespace

FunctionLine *lineFor(Function &F, SourceLine Where) {
  if (F.Lines.empty())
    return nullptr;
  auto After =
      std::ranges::upper_bound(F.Lines, Where, {}, &FunctionLine::Where);
  for (FunctionLine &L : reverse(make_range(F.Lines.begin(), After))) {
    if (L.Where.File != Where.File)
      break;
    if (L.Where == Where || L.Count)
      return &L;
  }
  auto Own = std::ranges::find(F.Lines, F.Where, &FunctionLine::Where);
  return Own == F.Lines.end() ? &F.Lines.front() : &*Own;
}

std::vector<FileLines> countLines(const Model &M, FunctionList Functions) {
  std::vector<std::vector<LineShare>> ByFile(M.Files.size());
  for (const Function *F : Functions)
    for (const FunctionLine &L : F->Lines)
      ByFile[L.Where.File].push_back(
          {{L.Where.Line, F->RanOnly, F->LowerBound, F->Approximate, L.Count,
            L.Work, L.Instructions, L.Cost},
           F->Forwards && F->Origin == FunctionOrigin::Unknown,
           L.HasCount});
  std::vector<FileLines> Files;
  for (auto [File, Shares] : enumerate(ByFile))
    if (any_of(Shares, std::mem_fn(&LineShare::HasCount)))
      Files.push_back(
          {static_cast<std::uint32_t>(File), sumByLine(std::move(Shares))});
  return Files;
}

} // namespace profcc
