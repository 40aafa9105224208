#include "reader/html/Report.h"

#include "llvm/ADT/SmallSet.h"

using namespace llvm;

namespace profcc::html {

Report::Report(const Model &M, FunctionList Functions,
               ArrayRef<PathMapping> Mappings)
    : M(M), Functions(Functions), Mappings(Mappings), Calls(M),
      ByFile(M.Files.size()) {
  for (FileContents &Contents : groupByFile(M, Functions))
    Files.push_back({std::move(Contents), {}, {}});
  for (ReportFile &File : Files)
    ByFile[File.File] = &File;

  for (const Function *F : Functions) {
    Work = SaturatingAdd(Work, F->Work);
    for (const Loop &L : findLoops(*F))
      if (L.Entries && L.Where.Line && ByFile[L.Where.File])
        ByFile[L.Where.File]->Loops.push_back({L, F});
  }
  addCalls();
}

/// A function that is shown keeps all of its callers, shown or not.
void Report::addCalls() {
  std::vector<bool> Shown(M.Functions.size());
  for (const Function *F : Functions)
    Shown[M.idOf(*F)] = true;

  for (const Function &F : M.Functions) {
    for (const Call &C : F.Calls) {
      if (!C.Count)
        continue;
      SmallSet<std::uint32_t, 3> Concerned;
      if (Shown[M.idOf(F)]) {
        Concerned.insert(F.Where.File);
        Concerned.insert(C.Where.File);
      }
      if (C.Target != NoFunction && Shown[C.Target])
        Concerned.insert(M.Functions[C.Target].Where.File);
      for (std::uint32_t File : Concerned)
        if (ByFile[File])
          ByFile[File]->Calls.push_back({&F, &C});
    }
  }
}

} // namespace profcc::html
