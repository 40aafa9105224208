#include "reader/views/CoverageMarkdown.h"

#include "reader/names/Printable.h"
#include "reader/views/CoverageRows.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace profcc {
namespace {

/// The width of a file's list of missed lines, unless all were asked for.
constexpr std::size_t MissedLinesWidth = 100;

/// Text that is shown as it is. An underscore within a word marks nothing up.
std::string escaped(StringRef Raw) {
  std::string Text = printable(Raw), Result;
  for (auto [Index, C] : enumerate(Text)) {
    bool InWord = Index && isAlnum(Text[Index - 1]) && isAlnum(Text[Index + 1]);
    if (StringRef("\\`*[]<>|~&$#@!").contains(C) || (C == '_' && !InWord))
      Result += '\\';
    Result += C;
  }
  return Result;
}

/// The title of the column of MC/DC is empty if the report has no decisions.
void writeHeader(raw_ostream &OS, StringRef Title, StringRef Mcdc,
                 bool WithMissedLines) {
  OS << "\n| " << Title << " | Lines | Functions | Branches |"
     << (Mcdc.empty() ? "" : " " + Mcdc.str() + " |")
     << (WithMissedLines ? " Lines that never ran |" : "")
     << "\n|---|--:|--:|--:|" << (Mcdc.empty() ? "" : "--:|")
     << (WithMissedLines ? "---|" : "") << '\n';
}

/// Leaves the row open for more cells.
void writeCells(raw_ostream &OS, StringRef Title, const Coverage &Totals,
                StringRef Mcdc) {
  OS << "| " << Title << " |";
  std::array Parts{Totals.Lines, Totals.Functions, Totals.Branches,
                   Totals.Conditions};
  for (Ratio Part : ArrayRef(Parts).drop_back(Mcdc.empty())) {
    if (Part.Total)
      OS << ' ' << escaped(share(Part.Covered, Part.Total)) << " ("
         << fraction(Part) << ')';
    OS << " |";
  }
}

void sayIfCut(raw_ostream &OS, const Ranking<CoverageRow> &List) {
  if (std::size_t Others = List.Total - List.Rows.size())
    OS << "\n"
       << Others << " more, with no more lines missed, "
       << (Others == 1 ? "is" : "are") << " not listed.\n";
}

void writeTables(raw_ostream &OS, const View &V, const CoverageReport &Report) {
  Page Paths(V.Out);
  Ranking<CoverageRow> Files = rankFiles(V, Report);
  StringRef Mcdc = Report.McdcTitle;
  writeHeader(OS, "File", Mcdc, /*WithMissedLines=*/true);
  writeCells(OS, "**Total**", Report.totals(), Mcdc);
  OS << " |\n";
  for (const CoverageRow &Row : Files.Rows) {
    writeCells(OS, escaped(Paths.path(Row.Path)), Row.Totals, Mcdc);
    OS << ' '
       << listMissedLines(*Row.File,
                          V.Options.Top == 0U ? SIZE_MAX : MissedLinesWidth)
       << " |\n";
  }
  sayIfCut(OS, Files);

  Ranking<CoverageRow> Folders = rankFolders(V, Report);
  if (Folders.Total < 2)
    return;
  writeHeader(OS, "Folder", Mcdc, /*WithMissedLines=*/false);
  for (const CoverageRow &Row : Folders.Rows) {
    writeCells(OS, escaped(folderLabel(Paths, Row.Path)), Row.Totals, Mcdc);
    OS << '\n';
  }
  sayIfCut(OS, Folders);
}

} // namespace

void writeMarkdown(raw_ostream &OS, const View &V,
                   const CoverageReport &Report) {
  OS << "## Coverage"
     << (V.Options.Coverage.Patch.empty() ? "" : " of the changed lines")
     << '\n';
  if (Report.Files.empty())
    OS << "\nThere are no lines whose coverage is measured.\n";
  else
    writeTables(OS, V, Report);
  if (std::string Excluded = describeExclusions(Report); !Excluded.empty())
    OS << '\n' << Excluded << '\n';
  for (const Note &Each : notesOn(V.M, Report))
    OS << "\n> Note: " << escaped(Each.Text) << '\n';
}

} // namespace profcc
