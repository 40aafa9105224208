#include "reader/profile/Merge.h"

#include "reader/profile/Contents.h"
#include "reader/profile/Threads.h"
#include "reader/tasks/Progress.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace profcc {
namespace {

/// The counts alone may not show that two readings do not belong together.
Error checkSameOrigin(const Contents &Sum, const Contents &Earlier) {
  for (const auto &[Key, Build] : Earlier) {
    auto Later = Sum.find(Key);
    if (Later == Sum.end())
      return createStringError("it has a build that they lack");
    if (Later->second.Cut.LastReset != Build.Cut.LastReset)
      return createStringError("the profile was reset in between");
  }
  return Error::success();
}

Error subtractFiles(ArrayRef<std::string> Paths, const BuildSet &Dropped,
                    Contents &Sum) {
  Contents Earlier;
  for (const std::string &Path : Paths)
    if (Error E = addFile(Path, Detail::Counts, Dropped, Earlier))
      return E;
  Error E = checkSameOrigin(Sum, Earlier);
  if (!E)
    E = subtract(Sum, Earlier);
  if (!E)
    return E;
  return createStringError(
      join(Paths, " + ") +
      ": is not an earlier state of the profiles: " + toString(std::move(E)));
}

} // namespace

Error mergeProfiles(ArrayRef<std::string> Inputs, StringRef Output,
                    const MergeOptions &Options) {
  Contents Catalog, Sum;
  if (Options.DropOldBuilds)
    for (const std::string &Input : Inputs)
      if (Error E = addFile(Input, Detail::Catalog, {}, Catalog))
        return E;
  BuildSet Dropped = findReplacedBuilds(Catalog);

  Progress Shown("Merging", Inputs.size());
  for (const std::string &Input : Inputs) {
    if (Error E = addFile(Input, Detail::Counts, Dropped, Sum))
      return E;
    Shown.step();
  }
  if (Error E = subtractFiles(Options.Subtracted, Dropped, Sum))
    return E;
  nameStartFunctions(Sum, Sum);
  return saveContents(Sum, Output);
}

} // namespace profcc
