#include "reader/html/Definitions.h"

#include "llvm/ADT/DenseMap.h"

using namespace llvm;

namespace profcc::html {

std::vector<Definition> divideAmongDefinitions(const FileCoverage &File) {
  std::vector<Definition> Parts;
  DenseMap<std::uint64_t, std::size_t> PartOfLine;
  for (const CoveredFunction &Written : File.Functions) {
    for (const Function *Instance : Written.Instances)
      for (const FunctionLine &L : Instance->Lines)
        if (L.Where.File == File.File)
          PartOfLine.try_emplace(L.Where.Line, Parts.size());
    Parts.push_back({Written.Instances.front(), {File.File, Written.Line}, {}});
    Parts.back().Ran.Functions.add(Written.Count);
  }

  for (const CoveredLine &L : File.Lines) {
    std::size_t Index =
        PartOfLine.try_emplace(L.Line, File.Functions.size()).first->second;
    if (Index == Parts.size())
      Parts.push_back({nullptr, {File.File, L.Line}, {}});
    Parts[Index].Ran.Lines.add(L.Count);
    Parts[Index].Ran.Branches += File.armsOn(L.Line);
  }
  for (const CoveredDecision &D : File.Decisions)
    if (auto Part = PartOfLine.find(D.Line);
        Part != PartOfLine.end() && Part->second < Parts.size())
      Parts[Part->second].Ran.Conditions += D.shown();
  return Parts;
}

} // namespace profcc::html
