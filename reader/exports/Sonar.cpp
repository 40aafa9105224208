// SonarQube's generic test coverage, as its sonar-generic-coverage.xsd has it.

#include "reader/exports/Exports.h"
#include "reader/exports/XmlReports.h"

using namespace llvm;

namespace profcc {

void writeSonar(raw_ostream &OS, const Model &M, const CoverageReport &Report) {
  OS << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<coverage version=\"1\">\n";
  for (const ReportedFile &Listed : nameFromRoot(M, Report).Files) {
    OS << " <file path=\"" << xmlEscaped(Listed.Path) << "\">\n";
    for (const CoveredLine &L : Listed.File->Lines) {
      OS << "  <lineToCover lineNumber=\"" << L.Line << "\" covered=\""
         << (L.Count ? "true" : "false") << '"';
      if (auto [Covered, Total] = Listed.File->armsOn(L.Line); Total != 0)
        OS << " branchesToCover=\"" << Total << "\" coveredBranches=\""
           << Covered << '"';
      OS << "/>\n";
    }
    OS << " </file>\n";
  }
  OS << "</coverage>\n";
}

} // namespace profcc
