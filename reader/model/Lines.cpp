#include "reader/model/Lines.h"

using namespace llvm;

namespace profcc {
namespace {

/// Sums the parts that several functions have in one line.
LineCount sumLine(ArrayRef<LineCount> Parts) {
  LineCount Sum{Parts.front().Line};
  bool AnyCounts = false;
  for (const LineCount &Part : Parts) {
    bool Overflowed = false;
    Sum.Count = SaturatingAdd(Sum.Count, Part.Count, &Overflowed);
    Sum.Work = SaturatingAdd(Sum.Work, Part.Work);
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

void sumByLine(std::vector<LineCount> &Lines) {
  if (!std::ranges::is_sorted(Lines, {}, &LineCount::Line))
    std::ranges::sort(Lines, {}, &LineCount::Line);
  std::size_t Kept = 0;
  for (ArrayRef<LineCount> Rest = Lines; !Rest.empty();) {
    ArrayRef<LineCount> Parts = Rest.take_while(
        [&](const LineCount &L) { return L.Line == Rest.front().Line; });
    Rest = Rest.drop_front(Parts.size());
    Lines[Kept++] = sumLine(Parts);
  }
  Lines.resize(Kept);
  Lines.shrink_to_fit();
}

} // namespace

std::vector<FileLines> countLines(const Model &M, FunctionList Functions) {
  std::vector<std::vector<LineCount>> ByFile(M.Files.size());
  for (const Function *F : Functions)
    for (const FunctionLine &L : F->Lines)
      ByFile[L.Where.File].push_back({L.Where.Line, F->RanOnly, F->LowerBound,
                                      F->Approximate, L.Count, L.Work});
  std::vector<FileLines> Files;
  for (auto [File, Lines] : enumerate(ByFile)) {
    sumByLine(Lines);
    if (!Lines.empty())
      Files.push_back({static_cast<std::uint32_t>(File), std::move(Lines)});
  }
  return Files;
}

} // namespace profcc
