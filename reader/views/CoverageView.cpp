#include "reader/views/CoverageView.h"

#include "reader/coverage/PatchCoverage.h"
#include "reader/names/Printable.h"
#include "reader/names/Shorten.h"
#include "reader/views/CoverageRows.h"
#include "reader/views/Document.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace profcc {
namespace {

/// Without the patch, which only the coverage command and Markdown take.
CoverageReport measure(const View &V) {
  return measureCoverage(V.M, V.Functions, V.Options.Keep, V.Options.Coverage);
}

Table coverageTable(std::string Title) {
  return Table({{"Lines", Column::Number},
                {"%", Column::Number},
                {"Functions", Column::Number},
                {"%", Column::Number},
                {"Branches", Column::Number},
                {"%", Column::Number},
                {std::move(Title), Column::Path}});
}

std::vector<Cell> cellsOf(const Coverage &Measured, Cell Title) {
  std::vector<Cell> Cells;
  for (Ratio Part : {Measured.Lines, Measured.Functions, Measured.Branches}) {
    Cells.emplace_back(fraction(Part));
    Cells.emplace_back(share(Part.Covered, Part.Total));
  }
  Cells.push_back(std::move(Title));
  return Cells;
}

void printFiles(Page &Text, const CoverageReport &Report,
                const Ranking<CoverageRow> &Files) {
  Table Rows = coverageTable("File");
  Rows.add(cellsOf(Report.totals(), {"Total", Style::Heading}));
  for (const CoverageRow &Row : Files.Rows)
    Rows.add(cellsOf(Row.Totals, Text.path(Row.Path)));
  Text.print(Rows, Files);
}

void printFolders(Page &Text, const Ranking<CoverageRow> &Folders) {
  if (Folders.Total < 2)
    return;
  Table Rows = coverageTable("Folder");
  for (const CoverageRow &Row : Folders.Rows)
    Rows.add(cellsOf(Row.Totals, folderLabel(Text, Row.Path)));
  Text.line("");
  Text.print(Rows, Folders);
}

/// Each file gets one line, unless all was asked for.
void printMissedLines(Page &Text, const View &V, ArrayRef<CoverageRow> Files) {
  if (Files.empty() || Files.front().Totals.Lines.missed() == 0)
    return;
  Text.heading("Lines that never ran:");
  bool ListsAll = V.Options.Top == 0U || V.Out.Width == 0;
  for (const CoverageRow &Row : Files) {
    if (Row.Totals.Lines.missed() == 0)
      return;
    std::string Path = printable(Text.path(Row.Path));
    if (V.Out.Width)
      Path = shortenPath(Path, V.Out.Width / 2);
    std::string Start = Path + ": ";
    Text.paragraph(
        Start +
        listMissedLines(*Row.File,
                        ListsAll ? SIZE_MAX : V.Out.Width - columnsOf(Start)));
  }
}

void printPage(const View &V, const CoverageReport &Report) {
  Page Text(V.Out);
  if (!V.Options.Coverage.Patch.empty() && Report.Files.empty()) {
    Text.paragraph("The patch adds no lines whose coverage is measured.");
  } else {
    Ranking<CoverageRow> Files = rankFiles(V, Report);
    printFiles(Text, Report, Files);
    printFolders(Text, rankFolders(V, Report));
    printMissedLines(Text, V, Files.Rows);
  }
  if (std::string Excluded = describeExclusions(Report); !Excluded.empty()) {
    Text.line("");
    Text.paragraph(Excluded);
  }
  Text.finish(notesOn(V.M, Report));
}

void writeMeasures(Document &Json, const Coverage &Measured) {
  auto Write = [&](StringRef Key, Ratio Part) {
    Json.attributeObject(Key, [&] {
      Json.attribute("covered", Part.Covered);
      Json.attribute("total", Part.Total);
    });
  };
  Write("lines", Measured.Lines);
  Write("functions", Measured.Functions);
  Write("branches", Measured.Branches);
}

void writeRow(Document &Json, const CoverageRow &Row) {
  Json.text("path", Row.Path);
  writeMeasures(Json, Row.Totals);
  if (Row.File)
    Json.list("missed", Row.File->missedLines(), [&](LineRange Range) {
      Json.attribute("first", Range.First);
      Json.attribute("last", Range.Last);
    });
}

void writeDocument(const View &V, const CoverageReport &Report) {
  Document Json(V.Out, notesOn(V.M, Report));
  auto Write = [&](const CoverageRow &Row) { writeRow(Json, Row); };
  writeMeasures(Json, Report.totals());
  Json.attribute("excluded_lines", Report.Excluded.size());
  Json.list("files", rankFiles(V, Report), Write);
  Ranking<CoverageRow> Folders = rankFolders(V, Report);
  Json.attribute("folders_total", Folders.Total);
  Json.list("folders", Folders.Rows, Write);
}

Error check(Ratio Part, std::optional<double> Goal, StringRef Things) {
  // One division, so that 29 of 100 is exactly the 29 that the user typed.
  if (!Goal || Part.Total == 0 || 100.0 * Part.Covered / Part.Total >= *Goal)
    return Error::success();
  return createStringError(formatv(
      "coverage is below {0}%: {1} of {2} {3} ran ({4})", format("%g", *Goal),
      Part.Covered, Part.Total, Things, share(Part.Covered, Part.Total)));
}

bool hasGoals(const CoverageGoals &Goals) {
  return Goals.Lines || Goals.Functions || Goals.Branches;
}

Error checkGoals(const CoverageReport &Report, const CoverageGoals &Goals) {
  // A goal must not be met by measuring nothing. A patch, though, may well
  // change no code.
  if (hasGoals(Goals) && Report.Files.empty() && !Report.PatchedAway)
    return createStringError("there are no lines whose coverage to check");
  Coverage Totals = Report.totals();
  return joinErrors(
      joinErrors(check(Totals.Lines, Goals.Lines, "lines"),
                 check(Totals.Functions, Goals.Functions, "functions")),
      check(Totals.Branches, Goals.Branches, "branches"));
}

} // namespace

Expected<CoverageReport> coverageOf(const View &V) {
  CoverageReport Report = measure(V);
  if (const std::string &Patch = V.Options.Coverage.Patch; !Patch.empty())
    if (Error Failure = narrowToPatch(Report, V.M, Patch))
      return Failure;
  return Report;
}

Error showCoverage(const View &V, const CoverageGoals &Goals) {
  Expected<CoverageReport> Report = coverageOf(V);
  if (!Report)
    return Report.takeError();
  if (V.Options.Json)
    writeDocument(V, *Report);
  else
    printPage(V, *Report);
  return checkGoals(*Report, Goals);
}

Error checkCoverage(const View &V, const CoverageGoals &Goals) {
  return hasGoals(Goals) ? checkGoals(measure(V), Goals) : Error::success();
}

void printCoverage(Page &Text, const View &V) {
  CoverageReport Report = measure(V);
  printFiles(Text, Report, rankFiles(V, Report));
}

void printCoverageSummary(Page &Text, const View &V) {
  Coverage Totals =
      measureTotals(V.M, V.Functions, V.Options.Keep, V.Options.Coverage);
  std::vector<std::string> Parts;
  for (auto [Part, Things] : {std::pair(Totals.Lines, "lines"),
                              {Totals.Functions, "functions"},
                              {Totals.Branches, "branches"}})
    if (Part.Total != 0)
      Parts.push_back(share(Part.Covered, Part.Total) + " of " + Things);
  if (!Parts.empty())
    Text.paragraph("Coverage: " + join(Parts, ", ") + ".");
}

} // namespace profcc
