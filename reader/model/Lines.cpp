#include "reader/model/Lines.h"

using namespace llvm;

namespace profcc {
namespace {

/// What one function has in a line.
struct LineShare {
  std::uint32_t Line;
  const Function *Owner;
  const FunctionLine *Code;

  bool forwards() const {
    return Owner->Forwards && Owner->Origin == FunctionOrigin::Unknown;
  }
};

/// Returns false if the line has only amounts, and no count.
bool sumLine(ArrayRef<LineShare> Parts, LineCount &Sum) {
  Sum.Line = Parts.front().Line;
  static_cast<Amounts &>(Sum) = *Parts.front().Code;
  for (const LineShare &Part : Parts.drop_front())
    addAmounts(Sum, *Part.Code);

  bool HasCount = false, AnyCounts = false;
  bool OnlyForwarders = all_of(Parts, std::mem_fn(&LineShare::forwards));
  for (const LineShare &Part : Parts) {
    const auto &[Line, F, Code] = Part;
    HasCount |= Code->HasCount;
    if (!Code->HasCount || (Part.forwards() && !OnlyForwarders))
      continue;
    bool Overflowed = false;
    Sum.Count = SaturatingAdd(Sum.Count, Code->Count, &Overflowed);
    Sum.LowerBound |= F->LowerBound || Overflowed;
    Sum.Approximate |= F->Approximate;
    // A flag that is not set is an exact count of zero.
    Sum.RanOnly |= F->RanOnly && Code->Count;
    AnyCounts |= !F->RanOnly;
  }
  Sum.RanOnly |= !AnyCounts;
  Sum.Count = Sum.sum(Sum.Count, 0);
  return HasCount;
}

std::vector<LineCount> sumByLine(std::vector<LineShare> Shares) {
  if (!std::ranges::is_sorted(Shares, {}, &LineShare::Line))
    std::ranges::sort(Shares, {}, &LineShare::Line);
  std::vector<LineCount> Lines;
  Lines.reserve(Shares.size());
  for (ArrayRef<LineShare> Rest = Shares; !Rest.empty();) {
    ArrayRef<LineShare> Parts = Rest.take_while(
        [&](const LineShare &L) { return L.Line == Rest.front().Line; });
    Rest = Rest.drop_front(Parts.size());
    if (!sumLine(Parts, Lines.emplace_back()))
      Lines.pop_back();
  }
  return Lines;
}

} // namespace

FunctionLine *lineFor(MutableArrayRef<FunctionLine> Lines, SourceLine Start,
                      SourceLine Where) {
  if (Lines.empty())
    return nullptr;
  auto After = std::ranges::upper_bound(Lines, Where, {}, &FunctionLine::Where);
  for (FunctionLine &L : reverse(make_range(Lines.begin(), After))) {
    if (L.Where.File != Where.File)
      break;
    if (L.Where == Where || L.Count)
      return &L;
  }
  auto Own = std::ranges::find(Lines, Start, &FunctionLine::Where);
  return Own == Lines.end() ? &Lines.front() : &*Own;
}

std::vector<LineCount> countLinesIn(std::uint32_t File,
                                    FunctionList Functions) {
  std::vector<LineShare> Shares;
  for (const Function *F : Functions) {
    assert(F->HasBody);
    for (const FunctionLine &L : F->Lines)
      if (L.Where.File == File)
        Shares.push_back({L.Where.Line, F, &L});
  }
  return sumByLine(std::move(Shares));
}

std::vector<FileLines> countLines(const Model &M, FunctionList Functions) {
  std::vector<std::vector<const Function *>> ByFile(M.Files.size());
  for (const Function *F : Functions) {
    assert(F->HasBody);
    for (const FunctionLine &L : F->Lines)
      if (auto &Its = ByFile[L.Where.File]; Its.empty() || Its.back() != F)
        Its.push_back(F);
  }
  std::vector<FileLines> Files;
  for (auto [File, Its] : enumerate(ByFile))
    if (std::vector<LineCount> Lines = countLinesIn(File, Its); !Lines.empty())
      Files.push_back({static_cast<std::uint32_t>(File), std::move(Lines)});
  return Files;
}

} // namespace profcc
