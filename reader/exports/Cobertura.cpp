// Follows Cobertura's coverage-04.dtd, with a package for each folder and a
// class for each file.

#include "reader/exports/Exports.h"
#include "reader/exports/XmlReports.h"
#include "reader/names/Names.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"

#include <ctime>
#include <map>

using namespace llvm;

namespace profcc {
namespace {

/// Jenkins reads a larger number as 0.
constexpr std::uint64_t MostHits = INT32_MAX;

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
  OS << "      <method name=\"" << xmlEscaped(qualifiedName(F.Name))
     << "\" signature=\"" << xmlEscaped(F.Name) << '"';
  writeRates(OS, Ran);
  OS << ">\n";
  writeLines(OS, 7, Lines);
  OS << "      </method>\n";
}

void writeClass(raw_ostream &OS, const ReportedFile &Listed) {
  const FileCoverage &File = *Listed.File;
  OS << "    <class name=\"" << xmlEscaped(Listed.Path) << "\" filename=\""
     << xmlEscaped(Listed.Path) << '"';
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
                  ArrayRef<const ReportedFile *> Members) {
  Coverage Ran;
  for (const ReportedFile *Member : Members)
    Ran += Member->File->totals();
  OS << "  <package name=\"" << xmlEscaped(Folder.empty() ? "." : Folder)
     << '"';
  writeRates(OS, Ran);
  OS << ">\n   <classes>\n";
  for (const ReportedFile *Member : Members)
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
     << " <sources>\n  <source>" << xmlEscaped(Root.empty() ? "." : Root)
     << "</source>\n </sources>\n";
}

} // namespace

void writeCobertura(raw_ostream &OS, const Model &M,
                    const CoverageReport &Report) {
  auto [Root, Files] = nameFromRoot(M, Report);

  // Files outside the root come last, since GitLab gives the lines of a file
  // that it cannot find to the next one.
  std::map<std::pair<bool, StringRef>, std::vector<const ReportedFile *>>
      Packages;
  for (const ReportedFile &File : Files)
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
