#include "reader/names/Patterns.h"

using namespace llvm;

namespace profcc {

Expected<GlobPattern> parseGlob(StringRef Text) {
  constexpr std::size_t MostAlternatives = 1024;
  return GlobPattern::create(Text, MostAlternatives);
}

std::vector<StringRef> componentRuns(StringRef Path) {
  SmallVector<StringRef> Components;
  Path.split(Components, '/');
  std::vector<StringRef> Runs;
  for (auto First = Components.begin(); First != Components.end(); ++First)
    for (auto Last = First; Last != Components.end(); ++Last)
      Runs.emplace_back(First->begin(), Last->end() - First->begin());
  return Runs;
}

} // namespace profcc
