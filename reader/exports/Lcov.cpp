// The tracefile format is described in geninfo(1).

#include "reader/exports/Exports.h"
#include "reader/model/FileContents.h"

#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace profcc {
namespace {

void writeFunctions(raw_ostream &OS, FunctionList Functions) {
  // lcov knows a function by its name alone, so the forms that one took under
  // different macros or options become one.
  MapVector<StringRef, SmallVector<const Function *, 1>> ByName;
  for (const Function *F : Functions)
    ByName[F->Name.ltrim('\1')].push_back(F);

  for (const auto &[Name, Forms] : ByName)
    OS << "FN:" << Forms.front()->Where.Line << ',' << printable(Name) << '\n';
  Ratio Ran;
  for (const auto &[Name, Forms] : ByName) {
    std::uint64_t Entries = 0;
    for (const Function *F : Forms)
      Entries = SaturatingAdd(Entries, F->Entries);
    if (any_of(Forms, [](auto *F) { return F->RanOnly && F->Entries; }))
      Entries = 1;
    Ran.add(Entries);
    OS << "FNDA:" << Entries << ',' << printable(Name) << '\n';
  }
  OS << "FNF:" << Ran.Total << "\nFNH:" << Ran.Covered << '\n';
}

void writeBranches(raw_ostream &OS, ArrayRef<OwnedBranch> Branches) {
  std::uint32_t Line = 0, NthOnLine = 0;
  for (const Branch &B : Branches) {
    NthOnLine = B.Where.Line == Line ? NthOnLine + 1 : 0;
    Line = B.Where.Line;
    for (auto [Index, Arm] : enumerate(B.Arms)) {
      OS << "BRDA:" << Line << ',' << NthOnLine << ',' << Index << ',';
      if (B.Count)
        OS << Arm.Count << '\n';
      else
        OS << "-\n";
    }
  }
}

} // namespace

void writeLcov(raw_ostream &OS, const Model &M, FunctionList Functions,
               const ExportOptions &Options) {
  for (const FileContents &File : groupByFile(M, Functions)) {
    Coverage Ran = File.coverage();
    OS << "TN:\nSF:"
       << pathOnOneLine(mapPath(M.Files[File.File].Path, Options.Mappings))
       << '\n';
    writeFunctions(OS, File.Functions);
    writeBranches(OS, File.Branches);
    OS << "BRF:" << Ran.Branches.Total << "\nBRH:" << Ran.Branches.Covered
       << '\n';
    for (const LineCount &L : File.Lines)
      OS << "DA:" << L.Line << ',' << L.Count << '\n';
    OS << "LF:" << Ran.Lines.Total << "\nLH:" << Ran.Lines.Covered
       << "\nend_of_record\n";
  }
}

} // namespace profcc
