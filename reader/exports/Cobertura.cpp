// Follows Cobertura's coverage-04.dtd, with a package for each folder and a
// class for each file.

#include "reader/exports/Exports.h"
#include "reader/names/Names.h"
#include "reader/names/Printable.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"

#include <ctime>
#include <map>

using namespace llvm;

namespace profcc {
namespace {

/// Jenkins reads a larger number as 0.
constexpr std::uint64_t MostHits = INT32_MAX;

struct Class {
  std::string Path;
  bool IsSystem = false;
  const FileCoverage *File = nullptr;
};

std::string escaped(StringRef Text) {
  std::string Result;
  raw_string_ostream OS(Result);
  printHTMLEscaped(printable(Text), OS);
  return Result;
}

void writeRates(raw_ostream &OS, const Coverage &Ran) {
  OS << format(R"( line-rate="%.6g" branch-rate="%.6g" complexity="0")",
               Ran.Lines.fraction(), Ran.Branches.fraction());
}

/// A line as a class or a method lists it.
struct ListedLine {
  std::uint64_t Hits = 0;
  Ratio Arms;
};
using ListedLines = std::map<std::uint32_t, ListedLine>;

void writeLines(raw_ostream &OS, unsigned Indent, const ListedLines &Lines) {
  OS.indent(Indent) << "<lines>\n";
  for (const auto &[Number, L] : Lines) {
    OS.indent(Indent + 1) << "<line number=\"" << Number << "\" hits=\""
                          << std::min(L.Hits, MostHits) << '"';
    if (auto [Covered, Total] = L.Arms; Total == 0)
      OS << " branch=\"false\"/>\n";
    else
      OS << R"( branch="true" condition-coverage=")" << 100 * Covered / Total
         << "% (" << Covered << '/' << Total << ")\"/>\n";
  }
  OS.indent(Indent) << "</lines>\n";
}

/// The counts are the function's own. The branches are those of its lines, once
/// it has run them, and so are shared with a lambda on one of them.
ListedLines linesOf(const CoveredFunction &F, const FileCoverage &File) {
  ListedLines Lines{{F.Line, {}}};
  for (const Function *Instance : F.Instances)
    for (const FunctionLine &L : Instance->Lines)
      if (L.Where.File == File.File && File.findLine(L.Where.Line))
        Lines[L.Where.Line].Hits += std::min(L.Count, MostHits);
  for (auto &[Number, L] : Lines) {
    L.Arms = File.armsOn(Number);
    if (L.Hits == 0)
      L.Arms.Covered = 0;
  }
  return Lines;
}

void writeMethod(raw_ostream &OS, const CoveredFunction &F,
                 const FileCoverage &File) {
  ListedLines Lines = linesOf(F, File);
  Coverage Ran;
  for (const ListedLine &L : make_second_range(Lines)) {
    Ran.Lines.add(L.Hits);
    Ran.Branches += L.Arms;
  }
  // Jenkins refuses two methods of one name and signature, and only the linkage
  // name tells overloads apart.
  OS << "      <method name=\"" << escaped(qualifiedName(F.Name))
     << "\" signature=\"" << escaped(F.Name) << '"';
  writeRates(OS, Ran);
  OS << ">\n";
  writeLines(OS, 7, Lines);
  OS << "      </method>\n";
}

void writeClass(raw_ostream &OS, const Class &Listed) {
  const FileCoverage &File = *Listed.File;
  OS << "    <class name=\"" << escaped(Listed.Path) << "\" filename=\""
     << escaped(Listed.Path) << '"';
  writeRates(OS, File.totals());
  OS << ">\n     <methods>\n";
  for (const CoveredFunction &F : File.Functions)
    writeMethod(OS, F, File);
  OS << "     </methods>\n";
  ListedLines Lines;
  for (const CoveredLine &L : File.Lines)
    Lines[L.Line] = {L.Count, File.armsOn(L.Line)};
  writeLines(OS, 5, Lines);
  OS << "    </class>\n";
}

void writePackage(raw_ostream &OS, StringRef Folder,
                  ArrayRef<const Class *> Members) {
  Coverage Ran;
  for (const Class *Member : Members)
    Ran += Member->File->totals();
  OS << "  <package name=\"" << escaped(Folder.empty() ? "." : Folder) << '"';
  writeRates(OS, Ran);
  OS << ">\n   <classes>\n";
  for (const Class *Member : Members)
    writeClass(OS, *Member);
  OS << "   </classes>\n  </package>\n";
}

void writeHead(raw_ostream &OS, const Coverage &Ran, StringRef Root) {
  OS << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<coverage";
  writeRates(OS, Ran);
  OS << " lines-covered=\"" << Ran.Lines.Covered << "\" lines-valid=\""
     << Ran.Lines.Total << "\" branches-covered=\"" << Ran.Branches.Covered
     << "\" branches-valid=\"" << Ran.Branches.Total
     << R"(" version="profread" timestamp=")" << std::time(nullptr) << "\">\n"
     << " <sources>\n  <source>" << escaped(Root.empty() ? "." : Root)
     << "</source>\n </sources>\n";
}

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
std::string commonFolder(ArrayRef<Class> Files) {
  std::optional<StringRef> Common;
  for (const Class &File : Files) {
    if (File.IsSystem)
      continue;
    StringRef SoFar = Common.value_or(File.Path);
    Common = SoFar.take_front(std::ranges::mismatch(SoFar, File.Path).in1 -
                              SoFar.begin());
  }
  return Common ? Common->take_front(Common->rfind('/') + 1).str() : "";
}

/// GitLab looks files up by their path in the repository, so names start from
/// its top if they can. Returns the folder that they start from.
std::string shortenPaths(MutableArrayRef<Class> Files) {
  std::string Root = currentCheckout();
  FileLocator Locator;
  auto IsInCheckout = [&](const Class &File) {
    return Locator.locate(File.Path).Identity.starts_with(Root);
  };
  if (Root.empty() || none_of(Files, IsInCheckout))
    Root = commonFolder(Files);
  else
    for (Class &File : Files)
      if (sys::fs::exists(File.Path))
        File.Path = Locator.locate(File.Path).Identity;

  for (Class &File : Files)
    if (File.Path.starts_with(Root))
      File.Path.erase(0, Root.size());
  return Root;
}

} // namespace

void writeCobertura(raw_ostream &OS, const Model &M,
                    const CoverageReport &Report) {
  std::vector<Class> Files;
  for (const FileCoverage &File : Report.Files)
    Files.push_back(
        {M.Files[File.File].Path, M.Files[File.File].IsSystem, &File});
  std::string Root = shortenPaths(Files);

  // Files outside the root come last, since GitLab gives the lines of a file
  // that it cannot find to the next one.
  std::map<std::pair<bool, StringRef>, std::vector<const Class *>> Packages;
  for (const Class &File : Files)
    Packages[{sys::path::is_absolute(File.Path),
              sys::path::parent_path(File.Path)}]
        .push_back(&File);

  writeHead(OS, Report.totals(), StringRef(Root).drop_back(Root.size() > 1));
  OS << " <packages>\n";
  for (const auto &[Key, Members] : Packages)
    writePackage(OS, Key.second, Members);
  OS << " </packages>\n</coverage>\n";
}

} // namespace profcc
