#include "reader/exports/XmlReports.h"

#include "reader/names/Printable.h"
#include "reader/sources/Files.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace profcc {
namespace {

// The folders below come with their last slash.

/// The top of the Git checkout that holds the current folder, or nothing.
std::string currentCheckout() {
  SmallString<256> Current;
  std::ignore = sys::fs::current_path(Current);
  for (StringRef Folder = Current; Folder.size() > 1;
       Folder = sys::path::parent_path(Folder))
    if (sys::fs::exists(Folder + "/.git"))
      return Folder.str() + "/";
  return "";
}

/// The deepest folder that holds all but the system headers, or nothing.
std::string commonFolder(ArrayRef<ReportedFile> Files) {
  std::optional<StringRef> Common;
  for (const ReportedFile &File : Files) {
    if (File.IsSystem)
      continue;
    StringRef SoFar = Common.value_or(File.Path);
    Common = SoFar.take_front(std::ranges::mismatch(SoFar, File.Path).in1 -
                              SoFar.begin());
  }
  return Common ? Common->take_front(Common->rfind('/') + 1).str() : "";
}

} // namespace

std::string xmlEscaped(StringRef Text) {
  std::string Result;
  raw_string_ostream OS(Result);
  printHTMLEscaped(printable(Text), OS);
  return Result;
}

RootedFiles nameFromRoot(const Model &M, const CoverageReport &Report) {
  std::vector<ReportedFile> Files;
  for (const FileCoverage &File : Report.Files)
    Files.push_back(
        {M.Files[File.File].Path, M.Files[File.File].IsSystem, &File});
  std::string Root = currentCheckout();
  FileLocator Locator;
  auto IsInCheckout = [&](const ReportedFile &File) {
    return Locator.locate(File.Path).Identity.starts_with(Root);
  };
  if (Root.empty() || none_of(Files, IsInCheckout))
    Root = commonFolder(Files);
  else
    for (ReportedFile &File : Files)
      if (sys::fs::exists(File.Path))
        File.Path = Locator.locate(File.Path).Identity;

  for (ReportedFile &File : Files)
    if (File.Path.starts_with(Root))
      File.Path.erase(0, Root.size());
  return {Root, Files};
}

} // namespace profcc
