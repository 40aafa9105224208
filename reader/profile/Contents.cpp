#include "reader/profile/Contents.h"

#include "llvm/Support/MathExtras.h"

namespace profcc {

void StoredRuns::add(StoredRuns More) {
  FirstStart = std::min(FirstStart, More.FirstStart);
  Runs = llvm::SaturatingAdd(Runs, More.Runs);
}

std::uint64_t StoredBuild::key() const {
  layout::BuildHasher Key(Record);
  for (const StoredModule &Module : Modules)
    Key.add(Module.Header, Module.Offset);
  return Key.value();
}

/// An execution that comes early in the whole sum does so in every part of it,
/// so its runs are complete however the files were grouped.
void StoredBuild::limitExecutions() {
  while (Executions.size() > layout::MaxExecutions) {
    auto Last = std::prev(Executions.end());
    Totals.UnlistedRuns =
        llvm::SaturatingAdd(Totals.UnlistedRuns, Last->second.Runs);
    Executions.erase(Last);
  }
}

BuildSet findReplacedBuilds(const Contents &Catalog) {
  std::map<llvm::StringRef, std::uint64_t> Latest;
  for (const auto &[Key, Build] : Catalog)
    for (const auto &[Path, Start] : Build.Images)
      Latest[Path] = std::max(Latest[Path], Start);

  // An empty path is an unknown one, which says nothing of other builds.
  auto IsCurrent = [&](const auto &Image) {
    return Image.first.empty() || Image.second == Latest[Image.first];
  };
  BuildSet Replaced;
  for (const auto &[Key, Build] : Catalog)
    if (!Build.Images.empty() && std::ranges::none_of(Build.Images, IsCurrent))
      Replaced.insert(Key);
  return Replaced;
}

} // namespace profcc
