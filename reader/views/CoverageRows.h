// What the text, JSON and Markdown forms of coverage have in common.

#ifndef PROFCC_READER_VIEWS_COVERAGEROWS_H
#define PROFCC_READER_VIEWS_COVERAGEROWS_H

#include "reader/coverage/CoverageReport.h"
#include "reader/views/Page.h"

namespace profcc {

class Document;

struct CoverageRow {
  std::string Path;
  Coverage Totals;
  const FileCoverage *File = nullptr; ///< Null for a folder.
};

// In both lists, the rows with the most lines that never ran come first.
Ranking<CoverageRow> rankFiles(const View &V, const CoverageReport &Report);
Ranking<CoverageRow> rankFolders(const View &V, const CoverageReport &Report);

/// "src/", and "./" for the current folder.
std::string folderLabel(const Page &Text, llvm::StringRef Folder);

/// "11/13".
std::string fraction(Ratio Part);

/// An object with "covered" and "total".
void writeRatio(Document &Json, llvm::StringRef Key, Ratio Part);

/// "3, 8-12", or "3, 8-12 and 5 more" to keep within about Width columns.
std::string listMissedLines(const FileCoverage &File, std::size_t Width);

/// The model's notes, and then the report's.
std::vector<Note> notesOn(const Model &M, const CoverageReport &Report);

/// How many lines the comments in the sources exclude, or nothing if none.
std::string describeExclusions(const CoverageReport &Report);

} // namespace profcc

#endif
