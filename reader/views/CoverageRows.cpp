#include "reader/views/CoverageRows.h"

#include "reader/coverage/Folders.h"
#include "reader/views/Document.h"

using namespace llvm;

namespace profcc {
namespace {

Ranking<CoverageRow> rankByMissedLines(const View &V,
                                       std::vector<CoverageRow> Rows) {
  return rank(std::move(Rows), V.Options.rowLimit(),
              [](const CoverageRow &Row) { return Row.Totals.Lines.missed(); });
}

} // namespace

Ranking<CoverageRow> rankFiles(const View &V, const CoverageReport &Report) {
  std::vector<CoverageRow> Rows;
  for (const FileCoverage &File : Report.Files)
    Rows.push_back({V.M.Files[File.File].Path, File.totals(), &File});
  return rankByMissedLines(V, std::move(Rows));
}

Ranking<CoverageRow> rankFolders(const View &V, const CoverageReport &Report) {
  std::vector<CoverageRow> Rows;
  for (const FolderCoverage &Folder : sumByFolder(V.M, Report))
    Rows.push_back({Folder.Path, Folder.Totals});
  return rankByMissedLines(V, std::move(Rows));
}

std::string folderLabel(const Page &Text, StringRef Folder) {
  std::string Label = Text.path(Folder.rtrim('/').str() + "/");
  return Label.empty() ? "./" : Label;
}

std::string fraction(Ratio Part) {
  return std::to_string(Part.Covered) + "/" + std::to_string(Part.Total);
}

void writeRatio(Document &Json, StringRef Key, Ratio Part) {
  Json.attributeObject(Key, [&] {
    Json.attribute("covered", Part.Covered);
    Json.attribute("total", Part.Total);
  });
}

std::string listMissedLines(const FileCoverage &File, std::size_t Width) {
  std::vector<LineRange> Ranges = File.missedLines();
  auto Others = [&](std::size_t Listed) {
    return Listed == Ranges.size()
               ? ""
               : " and " + std::to_string(Ranges.size() - Listed) + " more";
  };
  std::string List;
  for (auto [Index, Range] : enumerate(Ranges)) {
    std::string Next = (Index ? ", " : "") + std::to_string(Range.First);
    if (Range.Last != Range.First)
      Next += "-" + std::to_string(Range.Last);
    if (Index && List.size() + Next.size() + Others(Index + 1).size() > Width)
      return List + Others(Index);
    List += Next;
  }
  return List;
}

std::vector<Note> notesOn(const Model &M, const CoverageReport &Report) {
  std::vector<Note> Notes = M.Notes;
  append_range(Notes, Report.Notes);
  return Notes;
}

std::string describeExclusions(const CoverageReport &Report) {
  if (Report.Excluded.empty())
    return "";
  return "Comments in the source exclude " +
         pluralise(Report.Excluded.size(), "line") + ".";
}

} // namespace profcc
