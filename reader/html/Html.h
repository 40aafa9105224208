// Writes the model as static pages that work from a folder, with no server.

#ifndef PROFCC_READER_HTML_HTML_H
#define PROFCC_READER_HTML_HTML_H

#include "reader/coverage/CoverageReport.h"
#include "reader/model/Measure.h"

namespace profcc {

struct LineLabels;

/// What the pages are to show.
struct HtmlContents {
  const Model &M;
  FunctionList Functions; ///< Those that Keep selects.
  const Filter &Keep;
  const CoverageReport &Covered;
  Measure By;
  std::vector<Note> NotesOnMeasure;
  const LineLabels *Labels = nullptr;
};

/// Creates Folder if need be, and writes index.html and the files that it uses.
/// A source that is missing or has changed is no error: its page says so, and
/// Warn gets one line for each of the two kinds.
llvm::Error writeHtml(llvm::StringRef Folder, const HtmlContents &Contents,
                      llvm::function_ref<void(llvm::StringRef)> Warn);

} // namespace profcc

#endif
