#include "reader/profile/Merge.h"

#include "reader/profile/Reading.h"
#include "reader/profile/Threads.h"
#include "reader/tasks/Progress.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace profcc {
namespace {

/// The counts alone may not show that two readings do not belong together.
Error checkSameOrigin(const Contents &Sum, const Contents &Earlier) {
  for (const auto &[Key, Build] : Earlier) {
    auto Later = Sum.find(Key);
    if (Later == Sum.end())
      return createStringError("it has a build that they lack");
    if (Build.Cut.MissingRuns > Later->second.Cut.MissingRuns)
      return createStringError("it lacks the counts of a run that had not "
                               "exited; take snapshots with 'profread merge'");
    if (Later->second.Cut.LastReset != Build.Cut.LastReset)
      return createStringError("the profile was reset in between");
  }
  return Error::success();
}

Error subtractEarlier(const Contents &Earlier, ArrayRef<std::string> Paths,
                      Contents &Sum) {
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

  // The output is read last and under its lock, so that no run which exits
  // meanwhile is lost.
  auto Last = find_if(Inputs, [&](StringRef Input) {
    return Input == Output || sys::fs::equivalent(Input, Output);
  });
  Progress Shown("Merging profiles", Inputs.size());
  for (const std::string &Input : Inputs) {
    if (&Input != Last)
      if (Error E = addFile(Input, Detail::Counts, Dropped, Sum))
        return E;
    Shown.step();
  }
  Contents Earlier;
  for (const std::string &Path : Options.Subtracted)
    if (Error E = addFile(Path, Detail::Counts, Dropped, Earlier))
      return E;

  bool IsInput = Last != Inputs.end();
  OpenProfile Old;
  std::vector<std::uint8_t> Baseline;
  if (Error E = Old.open(Output, IsInput ? OpenProfile::ToChange
                                         : OpenProfile::ToReplace))
    return withPath(Output, std::move(E));
  if (IsInput)
    if (Error E = addSettled(Old, Dropped, Sum).moveInto(Baseline))
      return withPath(Output, std::move(E));
  if (Error E = subtractEarlier(Earlier, Options.Subtracted, Sum))
    return E;
  nameStartFunctions(Sum, Sum);
  return saveContents(Sum, Old, std::move(Baseline));
}

} // namespace profcc
