#include "reader/views/CoverageView.h"

#include "reader/model/FileContents.h"
#include "reader/views/Document.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace profcc {
namespace {

struct FileRow {
  const SourceFile *File;
  Coverage Measured;
};

/// The files with the most lines that never ran come first.
Ranking<FileRow> rankFiles(const View &V) {
  std::vector<FileRow> Rows;
  for (const FileContents &Part : groupByFile(V.M, V.Functions))
    Rows.push_back({&V.M.Files[Part.File], Part.coverage()});
  return rank(std::move(Rows), V.Options.rowLimit(), [](const FileRow &Row) {
    return Row.Measured.Lines.Total - Row.Measured.Lines.Covered;
  });
}

std::string fraction(Ratio Part) {
  return formatv("{0}/{1}", Part.Covered, Part.Total);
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

void writeCoverage(const View &V) {
  Document Json(V.Out, V.M.Notes);
  writeMeasures(Json, measureCoverage(V.M, V.Functions));
  Json.list("files", rankFiles(V), [&](const FileRow &Row) {
    Json.text("path", Row.File->Path);
    writeMeasures(Json, Row.Measured);
  });
}

Error check(Ratio Part, std::optional<double> Goal, StringRef Things) {
  // One division, so that 29 of 100 is exactly the 29 that the user typed.
  if (!Goal || Part.Total == 0 || 100.0 * Part.Covered / Part.Total >= *Goal)
    return Error::success();
  return createStringError(formatv(
      "coverage is below {0}%: {1} of {2} {3} ran ({4})", format("%g", *Goal),
      Part.Covered, Part.Total, Things, share(Part.Covered, Part.Total)));
}

} // namespace

void printCoverage(Page &Text, const View &V) {
  Table Rows({{"Lines", Column::Number},
              {"%", Column::Number},
              {"Functions", Column::Number},
              {"%", Column::Number},
              {"Branches", Column::Number},
              {"%", Column::Number},
              {"File", Column::Path}});
  Ranking<FileRow> Files = rankFiles(V);
  Rows.add(
      cellsOf(measureCoverage(V.M, V.Functions), {"Total", Style::Heading}));
  for (const FileRow &Row : Files.Rows)
    Rows.add(cellsOf(Row.Measured, Text.path(Row.File->Path)));
  Text.print(Rows, Files);
}

void showCoverage(const View &V) {
  if (V.Options.Json)
    return writeCoverage(V);
  Page Text(V.Out);
  printCoverage(Text, V);
  Text.finish(V.M.Notes);
}

void printCoverageSummary(Page &Text, const View &V) {
  Coverage Totals = measureCoverage(V.M, V.Functions);
  std::vector<std::string> Parts;
  for (auto [Part, Things] : {std::pair(Totals.Lines, "lines"),
                              {Totals.Functions, "functions"},
                              {Totals.Branches, "branches"}})
    if (Part.Total != 0)
      Parts.push_back(share(Part.Covered, Part.Total) + " of " + Things);
  if (!Parts.empty())
    Text.paragraph("Coverage: " + join(Parts, ", ") + ".");
}

Error checkCoverage(const View &V, const CoverageGoals &Goals) {
  if (!Goals.Lines && !Goals.Functions && !Goals.Branches)
    return Error::success();
  Coverage Totals = measureCoverage(V.M, V.Functions);
  // A goal must not be met by measuring nothing.
  if (Totals.Functions.Total == 0 || (Goals.Lines && Totals.Lines.Total == 0))
    return createStringError("there are no lines whose coverage to check");
  return joinErrors(
      joinErrors(check(Totals.Lines, Goals.Lines, "lines"),
                 check(Totals.Functions, Goals.Functions, "functions")),
      check(Totals.Branches, Goals.Branches, "branches"));
}

} // namespace profcc
