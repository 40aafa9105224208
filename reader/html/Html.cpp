#include "reader/html/Html.h"

#include "reader/html/PageData.h"
#include "reader/html/Site.h"
#include "reader/sources/SourceText.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace profcc::html;

namespace profcc {
namespace {

Error writeFile(const Twine &Path, function_ref<void(raw_ostream &)> Write) {
  std::error_code Failure;
  raw_fd_ostream OS(Path.str(), Failure);
  if (!Failure) {
    Write(OS);
    OS.close();
    Failure = OS.error();
    OS.clear_error();
  }
  return Failure ? createFileError(Path, Failure) : Error::success();
}

Error writeAssets(StringRef Folder) {
  for (const Asset &Each : assets())
    if (!Each.Name.ends_with(".html"))
      if (Error E = writeFile(Folder + "/assets/" + Each.Name,
                              [&](raw_ostream &OS) { OS << Each.Text; }))
        return E;
  return Error::success();
}

void warnOfFirst(ArrayRef<std::string> Warnings,
                 function_ref<void(StringRef)> Warn) {
  if (Warnings.size() == 1)
    Warn(Warnings.front());
  else if (!Warnings.empty())
    Warn(Warnings.front() + " (and likewise " +
         std::to_string(Warnings.size() - 1) + " more)");
}

Error writeSourcePages(StringRef Folder, const html::Report &R,
                       function_ref<void(StringRef)> Warn) {
  std::vector<std::string> Missing, Changed;
  for (const ReportFile &File : R.Files) {
    const SourceFile &Compiled = R.M.Files[File.File];
    Expected<SourceText> Source = readSource(Compiled);
    ArrayRef<std::string> Lines;
    std::string Warning;
    if (!Source) {
      Warning = Missing.emplace_back(
          "cannot read " + toString(Source.takeError()) +
          "; --path-map=FROM=TO says where sources have moved");
    } else {
      Lines = Source->Lines;
      if (Source->Changed)
        Warning = Changed.emplace_back(
            Source->Path + " has changed since it was compiled, so its counts "
                           "may stand beside the wrong lines");
      else if (Source->Path != Compiled.Path)
        Warning = "This text is the part of " + Source->Path +
                  " that #line directives give this name.";
    }
    if (Error E =
            writeFile(Folder + "/" + pageOf(Compiled), [&](raw_ostream &OS) {
              writeSourcePage(OS, R, File, Lines, Warning);
            }))
      return E;
  }
  warnOfFirst(Missing, Warn);
  warnOfFirst(Changed, Warn);
  return Error::success();
}

Error writeOverview(StringRef Folder, const html::Report &R) {
  std::vector<OverviewList> Lists = overviewLists(R);
  for (const OverviewList &List : Lists)
    if (Error E = writeFile(Folder + "/" + List.path(),
                            [&](raw_ostream &OS) { OS << List.Script; }))
      return E;
  return writeFile(Folder + "/index.html",
                   [&](raw_ostream &OS) { writeOverviewPage(OS, R, Lists); });
}

} // namespace

Error writeHtml(StringRef Folder, const HtmlContents &Contents,
                function_ref<void(StringRef)> Warn) {
  if (Folder.empty())
    return createStringError("the folder for the pages has no name");
  for (StringRef Part : {"/assets", "/data", "/source"})
    if (std::error_code Failure = sys::fs::create_directories(
            Folder + Part, /*IgnoreExisting=*/true, sys::fs::all_all))
      return createFileError(Folder + Part, Failure);

  html::Report R(Contents);
  if (Error E = writeAssets(Folder))
    return E;
  if (Error E = writeSourcePages(Folder, R, Warn))
    return E;
  return writeOverview(Folder, R);
}

} // namespace profcc
