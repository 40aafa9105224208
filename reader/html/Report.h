// What is gathered once and then drawn on by every page.

#ifndef PROFCC_READER_HTML_REPORT_H
#define PROFCC_READER_HTML_REPORT_H

#include "reader/model/CallGraph.h"
#include "reader/model/FileContents.h"
#include "reader/model/Loops.h"
#include "reader/model/SourceText.h"

namespace profcc::html {

struct OwnedLoop : Loop {
  const Function *Owner = nullptr;
};

/// A file that has a page.
struct ReportFile : FileContents {
  std::vector<OwnedLoop> Loops; ///< Those that ran.
  /// The calls made on its lines, and those from and to its functions.
  std::vector<Caller> Calls;
};

struct Report {
  Report(const Model &M, FunctionList Functions,
         llvm::ArrayRef<PathMapping> Mappings);

  Report(const Report &) = delete;

  /// Null if the file has no page.
  const ReportFile *find(std::uint32_t File) const { return ByFile[File]; }

  const Model &M;
  FunctionList Functions;
  llvm::ArrayRef<PathMapping> Mappings;
  CallGraph Calls;
  std::vector<ReportFile> Files; ///< In the model's order.
  std::uint64_t Work = 0;        ///< Of all of Functions.

private:
  void addCalls();

  std::vector<ReportFile *> ByFile;
};

void writeOverviewPage(llvm::raw_ostream &OS, const Report &R);

/// Warning says what is wrong with Source, if anything is.
void writeSourcePage(llvm::raw_ostream &OS, const Report &R,
                     const ReportFile &File, llvm::ArrayRef<std::string> Source,
                     llvm::StringRef Warning);

} // namespace profcc::html

#endif
