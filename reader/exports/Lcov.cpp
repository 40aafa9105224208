// The tracefile format is described in geninfo(1). From 2.2 on, lcov stops at a
// file that breaks one of these rules:
//
// - Each function and each branch is on a line that has a count.
// - A line ran if, and only if, an arm of one of its branches was taken.
// - The functions that start on one line have one last line. They ran if, and
//   only if, one of their lines did. The first line of a lambda is excepted.
//
// Correct programs break the last two, as when `if (usage())` exits before its
// branch. Every record still stays on its line, and gets another beside it that
// says what did run there.

#include "reader/exports/Exports.h"
#include "reader/names/Names.h"
#include "reader/names/Printable.h"

using namespace llvm;

namespace profcc {
namespace {

bool isLambda(const CoveredFunction &F) {
  if (!StringRef(F.Name).contains("cl"))
    return false;
  std::string Name = displayName(F.Name);
  return any_of(
             ArrayRef<StringRef>{"'lambda", "$_", "(anonymous class)"},
             [&](StringRef Sign) { return StringRef(Name).contains(Sign); }) &&
         StringRef(Name).contains("::operator()");
}

/// Of functions that start on one line.
std::uint32_t lastLineOf(ArrayRef<CoveredFunction> Group, bool Ran,
                         const FileCoverage &File) {
  std::uint32_t First = Group.front().Line, Last = First;
  for (const CoveredFunction &F : Group)
    Last = std::max(Last, F.LastLine);
  if (Ran)
    return Last;
  // They may share their last line with code that ran.
  auto Line =
      std::ranges::upper_bound(File.Lines, First, {}, &CoveredLine::Line);
  for (; Line != File.Lines.end() && Line->Line <= Last; ++Line)
    if (Line->Count)
      return Line->Line - 1;
  return Last;
}

void writeFunctions(raw_ostream &OS, const FileCoverage &File) {
  ArrayRef<CoveredFunction> Rest = File.Functions;
  std::string Counts;
  while (!Rest.empty()) {
    std::uint32_t Line = Rest.front().Line;
    auto Group = Rest.take_while([&](auto &F) { return F.Line == Line; });
    Rest = Rest.drop_front(Group.size());
    bool Ran = any_of(Group, std::mem_fn(&CoveredFunction::Count));
    std::uint32_t Last = lastLineOf(Group, Ran, File);
    auto Write = [&](std::string Name, std::uint64_t Count) {
      std::ranges::replace(Name, ',', ';'); // A name ends at a comma.
      OS << "FN:" << Line << ',' << Last << ',' << Name << '\n';
      Counts += "FNDA:" + std::to_string(Count) + ',' + Name + '\n';
    };
    // lcov knows a lambda by these letters in its name.
    for (const CoveredFunction &F : Group)
      Write(printable(F.Name) + (isLambda(F) ? " {lambda()}" : ""), F.Count);
    if (std::uint64_t Count = File.findLine(Line)->Count;
        Count && !Ran && !all_of(Group, isLambda))
      Write("(other code on line " + std::to_string(Line) + ")", Count);
  }
  OS << Counts;
}

void writeFunctionsForLcov1(raw_ostream &OS, const FileCoverage &File) {
  std::string Counts;
  for (const CoveredFunction &F : File.Functions) {
    std::string Name = printable(F.Name);
    std::ranges::replace(Name, ',', ';'); // A name ends at a comma.
    OS << "FN:" << F.Line << ',' << Name << '\n';
    Counts += "FNDA:" + std::to_string(F.Count) + ',' + Name + '\n';
  }
  OS << Counts;
}

void writeBranches(raw_ostream &OS, const FileCoverage &File,
                   LcovVersion Version) {
  for (const CoveredLine &L : File.Lines) {
    ArrayRef<CoveredBranch> Branches = File.branchesOn(L.Line);
    for (auto [Nth, B] : enumerate(Branches))
      for (auto [Index, Taken] : enumerate(B.Arms))
        OS << "BRDA:" << L.Line << ',' << Nth << ',' << Index << ','
           << (B.Count ? std::to_string(Taken) : "-") << '\n';
    if (Version == LcovVersion::Current && L.Count && !Branches.empty() &&
        File.armsOn(L.Line).Covered == 0)
      OS << "BRDA:" << L.Line << ',' << Branches.size()
         << ",(no branch was reached)," << L.Count << '\n';
  }
}

/// lcov wants to know for which of its values each condition decided, which is
/// MC/DC by masking. It tells the decisions of a line apart only by their
/// sizes, so here they make one group.
void writeConditions(raw_ostream &OS, const FileCoverage &File) {
  std::map<std::uint32_t, std::vector<const CoveredCondition *>> ByLine;
  for (const CoveredDecision &Decision : File.Decisions)
    for (const CoveredCondition &Condition : Decision.Conditions)
      if (Condition.counts())
        ByLine[File.findLine(Decision.Line) ? Decision.Line : Condition.Line]
            .push_back(&Condition);
  Ratio Senses;
  for (const auto &[Line, Group] : ByLine)
    for (auto [Index, Condition] : enumerate(Group))
      for (bool Value : {true, false}) {
        Senses.add(Condition->DecidedAs[Value]);
        OS << "MCDC:" << Line << ',' << Group.size() << ',' << "ft"[Value]
           << ',' << Condition->DecidedAs[Value] << ',' << Index << ','
           << (Condition->Text.empty() ? "?" : printable(Condition->Text))
           << '\n';
      }
  if (Senses.Total != 0)
    OS << "MCF:" << Senses.Total << "\nMCH:" << Senses.Covered << '\n';
}

void writeTotals(raw_ostream &OS, StringRef Kind, Ratio Part) {
  OS << Kind << "F:" << Part.Total << '\n'
     << Kind << "H:" << Part.Covered << '\n';
}

} // namespace

void writeLcov(raw_ostream &OS, const Model &M, const CoverageReport &Report,
               LcovVersion Version) {
  for (const FileCoverage &File : Report.Files) {
    Coverage Ran = File.totals();
    OS << "TN:\nSF:" << pathOnOneLine(M.Files[File.File].Path) << '\n';
    if (Version == LcovVersion::Current)
      writeFunctions(OS, File);
    else
      writeFunctionsForLcov1(OS, File);
    writeTotals(OS, "FN", Ran.Functions);
    writeBranches(OS, File, Version);
    writeTotals(OS, "BR", Ran.Branches);
    if (Version == LcovVersion::Current)
      writeConditions(OS, File);
    for (const CoveredLine &L : File.Lines)
      OS << "DA:" << L.Line << ',' << L.Count << '\n';
    writeTotals(OS, "L", Ran.Lines);
    OS << "end_of_record\n";
  }
}

} // namespace profcc
