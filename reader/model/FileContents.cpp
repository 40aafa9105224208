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

std::vector<FileLines>
countSelectedLines(const Model &M, FunctionList Functions, const Filter &Keep) {
  std::vector<FileLines> Files =
      countLines(M, withVisitors(M, Functions, Keep));
  std::vector<std::uint32_t> Selected = selectFiles(M, Keep);
  erase_if(Files, [&](const FileLines &Counted) {
    return !std::ranges::binary_search(Selected, Counted.File);
  });
  return Files;
}

std::vector<FileContents> groupByFile(const Model &M, FunctionList Functions,
                                      const Filter &Keep) {
  std::vector<FileContents> Files(M.Files.size());
  for (FileLines &Counted : countSelectedLines(M, Functions, Keep)) {
    Files[Counted.File].File = Counted.File;
    Files[Counted.File].Lines = std::move(Counted.Lines);
  }
  for (const Function *F : withVisitors(M, Functions, Keep)) {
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
