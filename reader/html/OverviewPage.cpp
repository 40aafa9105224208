// index.html. Its data is read by assets/overview.js.

#include "reader/html/Page.h"
#include "reader/html/Report.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace profcc::html {
namespace {

StringRef programName(const Model &M) {
  if (M.Executions.empty() || M.Executions.front().Arguments.empty())
    return "Profile";
  return sys::path::filename(M.Executions.front().Arguments.front());
}

void writeRuns(PageData &Data, const Model &M) {
  Data.list("executions", M.Executions, [&](const Execution &E) {
    Data.text("command", join(E.Arguments, " "));
    Data.number("runs", E.Runs);
  });
  Data.number("unlistedRuns", M.UnlistedRuns);
  Data.notes(M);
}

void writeFiles(PageData &Data, const Report &R) {
  Data.list("files", R.M.Files, [&](const SourceFile &File) {
    Data.text("path", mapPath(File.Path, R.Mappings));
    Data.flag("system", File.IsSystem);
    if (const ReportFile *Shown = R.find(&File - R.M.Files.data())) {
      Data.text("page", pageOf(File));
      Data.coverage(Shown->coverage());
    }
  });
}

void writeFunctions(PageData &Data, const Report &R) {
  Data.list("functions", R.Functions, [&](const Function *F) {
    Data.function(*F);
    Data.number("file", F->Where.File);
    Data.number("lines", F->Lines.size());
    Data.number("linesRun",
                count_if(F->Lines, [](auto &L) { return L.Count; }));
  });
}

void writeLoops(PageData &Data, const Report &R) {
  std::vector<OwnedLoop> Loops;
  for (const ReportFile &File : R.Files)
    append_range(Loops, File.Loops);
  erase_if(Loops, [](const OwnedLoop &L) { return L.Owner->RanOnly; });
  Data.list("loops", Loops, [&](const OwnedLoop &L) {
    Data.number("owner",
                lower_bound(R.Functions, L.Owner) - R.Functions.begin());
    Data.number("file", L.Where.File);
    Data.loop(L);
  });
}

} // namespace

void writeOverviewPage(raw_ostream &OS, const Report &R) {
  fillTemplate(OS, "overview.html", [&](StringRef Slot) {
    if (Slot == "name")
      return writeText(OS, programName(R.M));
    PageData::write(OS, [&](PageData &Data) {
      Data.number("work", R.Work);
      writeRuns(Data, R.M);
      writeFiles(Data, R);
      writeFunctions(Data, R);
      writeLoops(Data, R);
    });
  });
}

} // namespace profcc::html
