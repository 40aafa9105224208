#include "reader/model/FileContents.h"

using namespace llvm;

namespace profcc {

Coverage FileContents::coverage() const {
  Coverage Total;
  for (const LineCount &L : Lines)
    Total.Lines.add(L.Count);
  for (const Function *F : Functions)
    Total.Functions.add(F->Entries);
  for (const Branch &B : Branches)
    for (const Arm &Way : B.Arms)
      Total.Branches.add(Way.Count);
  return Total;
}

std::vector<FileContents> groupByFile(const Model &M, FunctionList Functions) {
  std::vector<FileContents> Files(M.Files.size());
  for (FileLines &Counted : countLines(M, Functions)) {
    Files[Counted.File].File = Counted.File;
    Files[Counted.File].Lines = std::move(Counted.Lines);
  }
  for (const Function *F : Functions) {
    if (F->Where.Line)
      Files[F->Where.File].Functions.push_back(F);
    for (const Branch &B : findBranches(*F))
      if (B.Where.Line)
        Files[B.Where.File].Branches.push_back({B, F});
  }
  erase_if(Files, [](const FileContents &File) { return File.Lines.empty(); });
  for (FileContents &File : Files)
    std::ranges::sort(File.Branches, {}, [](const OwnedBranch &B) {
      return std::tuple(B.Where.Line, B.Column, B.Owner, B.Block);
    });
  return Files;
}

} // namespace profcc
