#include "reader/views/CoverageView.h"

#include "reader/coverage/PatchCoverage.h"
#include "reader/coverage/Remarks.h"
#include "reader/names/Printable.h"
#include "reader/names/Shorten.h"
#include "reader/views/CoverageRows.h"
#include "reader/views/Document.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace profcc {
namespace {

/// Without the patch, which only the coverage command and Markdown take.
CoverageReport measure(const View &V) {
  return measureCoverage(V.M, V.Functions, V.Options.Keep, V.Options.Coverage);
}

void noteUnmeasuredDecisions(const Model &M, CoverageReport &Report) {
  Remarks Noted;
  for (const FileCoverage &File : Report.Files)
    for (const CoveredDecision &D : File.Decisions)
      if (D.Reason != Uncounted::No)
        Noted.add("decision-unmeasured",
                  M.Files[File.File].Path + ":" + Twine(D.Line) +
                      ": the MC/DC of this decision counts as missed, since " +
                      D.obstacle());
  Noted.appendTo(Report.Notes);
  // Without any decision, the report has no figure that this would qualify.
  if (Report.UnknownDecisions && !Report.McdcTitle.empty())
    Report.Notes.push_back(*Report.UnknownDecisions);
}

Table coverageTable(const CoverageReport &Report, std::string Title) {
  return Table({{"Lines", Column::Number},
                {"%", Column::Number},
                {"Functions", Column::Number},
                {"%", Column::Number},
                {"Branches", Column::Number},
                {"%", Column::Number},
                {Report.McdcTitle, Column::Number},
                {"%", Column::Number},
                {std::move(Title), Column::Path}});
}

std::vector<Cell> cellsOf(const Coverage &Measured, Cell Title) {
  std::vector<Cell> Cells;
  for (Ratio Part : {Measured.Lines, Measured.Functions, Measured.Branches}) {
    Cells.emplace_back(fraction(Part));
    Cells.emplace_back(share(Part.Covered, Part.Total));
  }
  // A table leaves out the columns that are empty throughout.
  Ratio Shown = Measured.Conditions;
  Cells.emplace_back(Shown.Total ? fraction(Shown) : "");
  Cells.emplace_back(Shown.Total ? share(Shown.Covered, Shown.Total) : "");
  Cells.push_back(std::move(Title));
  return Cells;
}

void printFiles(Page &Text, const CoverageReport &Report,
                const Ranking<CoverageRow> &Files) {
  Table Rows = coverageTable(Report, "File");
  Rows.add(cellsOf(Report.totals(), {"Total", Style::Heading}));
  for (const CoverageRow &Row : Files.Rows)
    Rows.add(cellsOf(Row.Totals, Text.path(Row.Path)));
  Text.print(Rows, Files);
}

void printFolders(Page &Text, const CoverageReport &Report,
                  const Ranking<CoverageRow> &Folders) {
  if (Folders.Total < 2)
    return;
  Table Rows = coverageTable(Report, "Folder");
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
    printFolders(Text, Report, rankFolders(V, Report));
    printMissedLines(Text, V, Files.Rows);
  }
  if (std::string Excluded = describeExclusions(Report); !Excluded.empty()) {
    Text.line("");
    Text.paragraph(Excluded);
  }
  Text.finish(notesOn(V.M, Report));
}

void writeMeasures(Document &Json, const Coverage &Measured) {
  writeRatio(Json, "lines", Measured.Lines);
  writeRatio(Json, "functions", Measured.Functions);
  writeRatio(Json, "branches", Measured.Branches);
  writeRatio(Json, "mcdc", Measured.Conditions);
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

} // namespace

Expected<CoverageReport> coverageOf(const View &V) {
  CoverageReport Report = measure(V);
  if (!V.Options.Coverage.Patch.empty())
    if (Error Failure =
            narrowToPatch(Report, V.M, V.Options.Keep, V.Options.Coverage))
      return Failure;
  noteUnmeasuredDecisions(V.M, Report);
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
  return Goals.any() ? checkGoals(measure(V), Goals) : Error::success();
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
