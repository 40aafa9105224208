// Follows Cobertura's coverage-04.dtd, with a package for each folder and a
// class for each file.

#include "reader/exports/Exports.h"
#include "reader/model/FileContents.h"
#include "reader/model/Names.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"

#include <ctime>
#include <map>

using namespace llvm;

namespace profcc {
namespace {

struct Class {
  std::string Path;
  FileContents Contents;
  Coverage Ran;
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

/// For each line that has branches, how many of their arms were taken.
using ArmsByLine = std::map<std::uint32_t, Ratio>;

void addArms(const Branch &B, ArmsByLine &Arms) {
  for (const Arm &Way : B.Arms)
    Arms[B.Where.Line].add(Way.Count);
}

void writeLines(raw_ostream &OS, unsigned Indent, ArrayRef<LineCount> Lines,
                const ArmsByLine &Arms) {
  OS.indent(Indent) << "<lines>\n";
  for (const LineCount &L : Lines) {
    OS.indent(Indent + 1) << "<line number=\"" << L.Line << "\" hits=\""
                          << L.Count << '"';
    auto Found = Arms.find(L.Line);
    if (Found == Arms.end()) {
      OS << " branch=\"false\"/>\n";
      continue;
    }
    auto [Covered, Total] = Found->second;
    OS << R"( branch="true" condition-coverage=")" << 100 * Covered / Total
       << "% (" << Covered << '/' << Total << ")\"/>\n";
  }
  OS.indent(Indent) << "</lines>\n";
}

void writeMethod(raw_ostream &OS, const Function &F) {
  Coverage Ran;
  std::vector<LineCount> Lines;
  for (const FunctionLine &L : F.Lines) {
    if (L.Where.File == F.Where.File) {
      Lines.push_back({.Line = L.Where.Line, .Count = L.Count});
      Ran.Lines.add(L.Count);
    }
  }
  ArmsByLine Arms;
  for (const Branch &B : findBranches(F))
    if (B.Where.File == F.Where.File && B.Where.Line)
      addArms(B, Arms);
  for (const Ratio &OnLine : make_second_range(Arms))
    Ran.Branches += OnLine;

  // Consumers tell methods apart by name and signature, and only the linkage
  // name differs between the variants of a constructor or a destructor.
  OS << "      <method name=\"" << escaped(qualifiedName(F.Name))
     << "\" signature=\"" << escaped(F.Name) << '"';
  writeRates(OS, Ran);
  OS << ">\n";
  writeLines(OS, 7, Lines, Arms);
  OS << "      </method>\n";
}

void writeClass(raw_ostream &OS, const Class &File) {
  OS << "    <class name=\"" << escaped(File.Path) << "\" filename=\""
     << escaped(File.Path) << '"';
  writeRates(OS, File.Ran);
  OS << ">\n     <methods>\n";
  for (const Function *F : File.Contents.Functions)
    writeMethod(OS, *F);
  OS << "     </methods>\n";
  ArmsByLine Arms;
  for (const Branch &B : File.Contents.Branches)
    addArms(B, Arms);
  writeLines(OS, 5, File.Contents.Lines, Arms);
  OS << "    </class>\n";
}

void writePackage(raw_ostream &OS, StringRef Folder,
                  ArrayRef<const Class *> Files) {
  Coverage Ran;
  for (const Class *File : Files)
    Ran += File->Ran;
  OS << "  <package name=\"" << escaped(Folder.empty() ? "." : Folder) << '"';
  writeRates(OS, Ran);
  OS << ">\n   <classes>\n";
  for (const Class *File : Files)
    writeClass(OS, *File);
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

/// The deepest folder that holds them all, with its last slash, or nothing.
std::string commonFolder(ArrayRef<Class> Files) {
  StringRef Common = Files.empty() ? "" : StringRef(Files.front().Path);
  for (const Class &File : Files) {
    auto Differs = std::ranges::mismatch(Common, File.Path).in1;
    Common = Common.take_front(Differs - Common.begin());
  }
  return Common.take_front(Common.rfind('/') + 1).str();
}

} // namespace

void writeCobertura(raw_ostream &OS, const Model &M, FunctionList Functions,
                    const ExportOptions &Options) {
  std::vector<Class> Files;
  Coverage Total;
  for (FileContents &File : groupByFile(M, Functions)) {
    Coverage Ran = File.coverage();
    Total += Ran;
    Files.push_back({mapPath(M.Files[File.File].Path, Options.Mappings),
                     std::move(File), Ran});
  }

  std::string Root = commonFolder(Files);
  std::map<StringRef, std::vector<const Class *>> Packages;
  for (Class &File : Files) {
    File.Path.erase(0, Root.size());
    Packages[sys::path::parent_path(File.Path)].push_back(&File);
  }

  writeHead(OS, Total, StringRef(Root).drop_back(Root.size() > 1));
  OS << " <packages>\n";
  for (const auto &[Folder, Members] : Packages)
    writePackage(OS, Folder, Members);
  OS << " </packages>\n</coverage>\n";
}

} // namespace profcc
