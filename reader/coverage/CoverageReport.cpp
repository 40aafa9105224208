#include "reader/coverage/CoverageReport.h"

using namespace llvm;

namespace profcc {

Ratio CoveredBranch::taken() const {
  Ratio Taken;
  for (std::uint64_t ArmCount : Arms)
    Taken.add(ArmCount);
  return Taken;
}

Coverage FileCoverage::totals() const {
  Coverage Total;
  for (const CoveredLine &L : Lines)
    Total.Lines.add(L.Count);
  for (const CoveredFunction &F : Functions)
    Total.Functions.add(F.Count);
  for (const CoveredBranch &B : Branches)
    Total.Branches += B.taken();
  for (const CoveredDecision &D : Decisions)
    Total.Conditions += D.shown();
  return Total;
}

const CoveredLine *FileCoverage::findLine(std::uint32_t Line) const {
  auto Found = std::ranges::lower_bound(Lines, Line, {}, &CoveredLine::Line);
  return Found != Lines.end() && Found->Line == Line ? &*Found : nullptr;
}

ArrayRef<CoveredBranch> FileCoverage::branchesOn(std::uint32_t Line) const {
  auto Found =
      std::ranges::equal_range(Branches, Line, {}, &CoveredBranch::Line);
  return {Found.data(), Found.size()};
}

Ratio FileCoverage::armsOn(std::uint32_t Line) const {
  Ratio Taken;
  for (const CoveredBranch &B : branchesOn(Line))
    Taken += B.taken();
  return Taken;
}

std::vector<LineRange> FileCoverage::missedLines() const {
  std::vector<LineRange> Ranges;
  std::uint32_t NextPosition = 0;
  for (const CoveredLine &L : Lines) {
    if (L.Count)
      continue;
    if (Ranges.empty() || L.Position != NextPosition)
      Ranges.push_back({L.Line});
    Ranges.back().Last = L.Line;
    NextPosition = L.Position + 1;
  }
  return Ranges;
}

void FileCoverage::dropLines(function_ref<bool(std::uint32_t)> Dropped) {
  auto IsDropped = [&](const auto &Thing) { return Dropped(Thing.Line); };
  std::erase_if(Lines, IsDropped);
  std::erase_if(Functions, IsDropped);
  dropBranches(Dropped);
}

void FileCoverage::dropBranches(function_ref<bool(std::uint32_t)> Dropped) {
  std::erase_if(Branches, [&](auto &B) { return Dropped(B.Line); });
  for (CoveredDecision &D : Decisions)
    for (CoveredCondition &Condition : D.Conditions)
      Condition.IsLeftOut |= Dropped(Condition.Line);
  std::erase_if(Decisions, [](auto &D) { return D.shown().Total == 0; });
}

Coverage CoverageReport::totals() const {
  Coverage Total;
  for (const FileCoverage &File : Files)
    Total += File.totals();
  return Total;
}

const FileCoverage *CoverageReport::find(std::uint32_t File) const {
  auto Found = std::ranges::lower_bound(Files, File, {}, &FileCoverage::File);
  return Found != Files.end() && Found->File == File ? &*Found : nullptr;
}

} // namespace profcc
