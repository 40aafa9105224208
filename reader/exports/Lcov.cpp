// The tracefile format is described in geninfo(1). One export serves lcov 1,
// which knows no last line of a function, and lcov 2, which from 2.2 on stops
// at a file that breaks one of these rules:
//
// - Each function and each branch is on a line that has a count.
// - A line ran if, and only if, one of its branches is not "-".
// - The functions that start on one line ran if, and only if, one of their
//   lines did. Unless they are given a last line, their lines are all those
//   before the next function that is not a lambda.

#include "reader/exports/Exports.h"
#include "reader/model/Names.h"

using namespace llvm;

namespace profcc {
namespace {

bool isLambda(const CoveredFunction &F) {
  return F.Name.contains("Ul") &&
         StringRef(displayName(F.Name)).contains("lambda");
}

/// The lines at which lcov is told that a file's functions start.
struct FunctionStarts {
  std::vector<std::uint32_t> OfRan; ///< In order.
  /// By function. Set for one that never ran, when lcov would take a line that
  /// ran for one of its own. A lambda that was never called is the usual case.
  std::vector<bool> Conflicts;
};

FunctionStarts findStarts(const FileCoverage &File) {
  FunctionStarts Starts{{}, std::vector<bool>(File.Functions.size())};
  for (const CoveredFunction &F : File.Functions)
    if (F.Count)
      Starts.OfRan.push_back(F.Line);
  std::vector<std::uint32_t> LinesRun;
  for (const CoveredLine &L : File.Lines)
    if (L.Count)
      LinesRun.push_back(L.Line);

  // Backwards, since a function that gives up its line no longer ends the one
  // before it.
  std::uint32_t NextStart = UINT32_MAX;
  for (std::size_t Index = File.Functions.size(); Index-- != 0;) {
    const CoveredFunction &F = File.Functions[Index];
    auto Run = lower_bound(LinesRun, F.Line);
    Starts.Conflicts[Index] = Run != LinesRun.end() && *Run < NextStart &&
                              !std::ranges::binary_search(Starts.OfRan, F.Line);
    if (!Starts.Conflicts[Index] && !isLambda(F))
      NextStart = F.Line;
  }
  return Starts;
}

/// The function that last started before Line, or else the first.
std::uint32_t nearestStart(ArrayRef<std::uint32_t> Starts, std::uint32_t Line) {
  const std::uint32_t *After = upper_bound(Starts, Line);
  return After == Starts.begin() ? *After : After[-1];
}

/// A function with a conflict is listed beside one that ran, where it keeps its
/// name and its count. In a file where none ran it is given a last line, which
/// lcov 1 shows as its name.
void writeFunctions(raw_ostream &OS, const FileCoverage &File) {
  FunctionStarts Starts = findStarts(File);
  std::string Counts;
  for (auto [Index, F] : enumerate(File.Functions)) {
    std::string Name = printable(F.Name);
    bool Conflicts = Starts.Conflicts[Index];
    if (Conflicts && Starts.OfRan.empty()) {
      OS << "FN:" << F.Line << ',' << F.Line << ',' << Name << '\n';
      continue;
    }
    OS << "FN:" << (Conflicts ? nearestStart(Starts.OfRan, F.Line) : F.Line)
       << ',' << Name << '\n';
    Counts += "FNDA:" + std::to_string(F.Count) + ',' + Name + '\n';
  }
  OS << Counts;
}

void writeBranches(raw_ostream &OS, const FileCoverage &File) {
  for (const CoveredLine &L : File.Lines) {
    // "-" says that a branch was never reached. Where a line ran without
    // reaching any, as `if (usage())` does if usage exits, 0 must stand for it.
    bool NeedsNumbers = L.Count && !File.armsOn(L.Line).Covered;
    for (auto [NthOnLine, B] : enumerate(File.branchesOn(L.Line))) {
      bool HasNumbers = NeedsNumbers || B.taken().Covered;
      for (auto [Index, Arm] : enumerate(B.Arms))
        OS << "BRDA:" << L.Line << ',' << NthOnLine << ',' << Index << ','
           << (HasNumbers ? std::to_string(Arm.Count) : "-") << '\n';
    }
  }
}

void writeTotals(raw_ostream &OS, StringRef Kind, Ratio Part) {
  OS << Kind << "F:" << Part.Total << '\n'
     << Kind << "H:" << Part.Covered << '\n';
}

} // namespace

void writeLcov(raw_ostream &OS, const Model &M, const CoverageReport &Report) {
  for (const FileCoverage &File : Report.Files) {
    Coverage Ran = File.totals();
    OS << "TN:\nSF:" << pathOnOneLine(M.Files[File.File].Path) << '\n';
    writeFunctions(OS, File);
    writeTotals(OS, "FN", Ran.Functions);
    writeBranches(OS, File);
    writeTotals(OS, "BR", Ran.Branches);
    for (const CoveredLine &L : File.Lines)
      OS << "DA:" << L.Line << ',' << L.Count << '\n';
    writeTotals(OS, "L", Ran.Lines);
    OS << "end_of_record\n";
  }
}

} // namespace profcc
