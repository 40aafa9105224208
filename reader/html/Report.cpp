#include "reader/html/Report.h"

#include "llvm/ADT/SmallSet.h"

using namespace llvm;

namespace profcc::html {

Report::Report(const Model &M, FunctionList Functions,
               ArrayRef<PathMapping> Mappings)
    : M(M), Functions(Functions), Mappings(Mappings), Calls(M) {
  for (FileContents &Contents : groupByFile(M, Functions))
    Files.push_back({std::move(Contents), {}, {}});
  auto Page = [&](std::uint32_t File) {
    return const_cast<ReportFile *>(find(File));
  };

  std::vector<bool> Shown(M.Functions.size());
  for (const Function *F : Functions) {
    Shown[M.idOf(*F)] = true;
    Work = SaturatingAdd(Work, F->Work);
    for (const Loop &L : findLoops(*F))
      if (L.Entries && L.Where.Line && Page(L.Where.File))
        Page(L.Where.File)->Loops.push_back({L, F});
  }

  // A function that is shown keeps all of its callers, shown or not.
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
        if (Page(File))
          Page(File)->Calls.push_back({&F, &C});
    }
  }
}

const ReportFile *Report::find(std::uint32_t File) const {
  auto Found = std::ranges::lower_bound(Files, File, {}, &ReportFile::File);
  return Found != Files.end() && Found->File == File ? &*Found : nullptr;
}

} // namespace profcc::html
