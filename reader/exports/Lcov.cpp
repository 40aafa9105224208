// The tracefile format is described in geninfo(1). One export serves lcov 1,
// which knows no last line of a function, and lcov 2, which from 2.2 on stops
// at a file that breaks one of these rules:
//
// - Each function and each branch is on a line that has a count.
// - A line ran if, and only if, an arm of one of its branches was taken.
// - The functions that start on one line ran if, and only if, one of their
//   lines did. Unless they are given a last line, their lines are all those
//   before the next function that is not a lambda.

#include "reader/coverage/Remarks.h"
#include "reader/exports/Exports.h"
#include "reader/names/Names.h"
#include "reader/names/Printable.h"

using namespace llvm;

namespace profcc {
namespace {

bool isLambda(const CoveredFunction &F) {
  return StringRef(F.Name).contains("Ul") &&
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

  // Go backwards: a function that is moved to another line no longer ends the
  // function before it.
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
    std::ranges::replace(Name, ',', ';'); // lcov 1 ends a name at a comma.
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

/// Whether lcov accepts branches on this line that were never reached.
bool takesUnreached(const FileCoverage &File, const CoveredLine &L) {
  return L.Count == 0 || File.armsOn(L.Line).Covered != 0;
}

/// A line can run and reach none of its branches, as `if (usage())` does when
/// usage exits. They are listed on the next line that takes them, or else on
/// the last. Returns how many arms found no such line, and were left out.
std::uint64_t writeBranches(raw_ostream &OS, const FileCoverage &File) {
  std::vector<std::uint32_t> Hosts;
  for (const CoveredLine &L : File.Lines)
    if (takesUnreached(File, L))
      Hosts.push_back(L.Line);
  if (Hosts.empty())
    return File.totals().Branches.Total;

  std::uint32_t Line = 0, NthOnLine = 0;
  for (const CoveredBranch &B : File.Branches) {
    auto Next = lower_bound(Hosts, B.Line);
    std::uint32_t Host = Next == Hosts.end() ? Hosts.back() : *Next;
    NthOnLine = Host == Line ? NthOnLine + 1 : 0;
    Line = Host;
    for (auto [Index, Taken] : enumerate(B.Arms))
      OS << "BRDA:" << Line << ',' << NthOnLine << ',' << Index << ','
         << (B.Count ? std::to_string(Taken) : "-") << '\n';
  }
  return 0;
}

void writeTotals(raw_ostream &OS, StringRef Kind, Ratio Part) {
  OS << Kind << "F:" << Part.Total << '\n'
     << Kind << "H:" << Part.Covered << '\n';
}

} // namespace

std::vector<Note> writeLcov(raw_ostream &OS, const Model &M,
                            const CoverageReport &Report) {
  Remarks Losses;
  for (const FileCoverage &File : Report.Files) {
    Coverage Ran = File.totals();
    OS << "TN:\nSF:" << pathOnOneLine(M.Files[File.File].Path) << '\n';
    writeFunctions(OS, File);
    writeTotals(OS, "FN", Ran.Functions);
    if (std::uint64_t Lost = writeBranches(OS, File)) {
      Ran.Branches.Total -= Lost;
      Losses.add(
          "branches-left-out",
          "the export lacks the branches of " + M.Files[File.File].Path +
              ": all its lines ran without reaching any, which lcov refuses");
    }
    writeTotals(OS, "BR", Ran.Branches);
    for (const CoveredLine &L : File.Lines)
      OS << "DA:" << L.Line << ',' << L.Count << '\n';
    writeTotals(OS, "L", Ran.Lines);
    OS << "end_of_record\n";
  }
  std::vector<Note> Notes;
  Losses.appendTo(Notes);
  return Notes;
}

} // namespace profcc
