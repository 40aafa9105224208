#include "reader/profile/Recorder.h"

#include "reader/profile/Reading.h"
#include "reader/profile/Threads.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace profcc {
namespace {

bool hasCounts(const StoredBuild &Build) {
  return is_contained(Build.Flags, 1) ||
         any_of(make_second_range(Build.Threads),
                [](const StoredCounts &Each) { return Each.hasCounts(); });
}

void replaceSamples(Contents &Window, SamplesByThread Taken) {
  for (auto &[Key, Build] : Window)
    Build.Sampled = {};
  for (auto &[Threads, Its] : Taken)
    if (auto Build = Window.find(Threads.Build); Build != Window.end())
      Build->second.Sampled.ByKind[Threads.Kind] = std::move(Its);
}

} // namespace

Expected<Contents> Recorder::read() {
  OpenProfile Profile;
  if (Error E = Profile.open(Path))
    return E;
  sys::fs::file_status First, Named;
  if (Watched.descriptor() < 0)
    consumeError(Watched.open(Path));
  else if (sys::fs::status(Watched.descriptor(), First) ||
           sys::fs::status(Path, Named) || !sys::fs::equivalent(First, Named))
    return createStringError("it was removed or replaced during the recording");
  return readSinceCreation(Profile);
}

Error Recorder::start() { return withPath(Path, read().moveInto(Earlier)); }

Expected<Recorder::Saved>
Recorder::endWindow(StringRef Output,
                    function_ref<SamplesByThread()> TakeSamples) {
  Contents Now;
  if (Error E = read().moveInto(Now))
    return withPath(Path, std::move(E));
  SamplesByThread Taken = TakeSamples ? TakeSamples() : SamplesByThread();
  Contents Window = Now;
  if (Error E = subtract(Window, Earlier))
    return withPath(Path, std::move(E));
  Earlier = std::move(Now);
  if (!Taken.empty())
    replaceSamples(Window, std::move(Taken));

  nameStartFunctions(Window, Window);
  for (std::uint64_t Key : findReplacedBuilds(Window))
    if (const StoredBuild &Old = Window[Key];
        !hasCounts(Old) && Old.Totals.Started == 0)
      Window.erase(Key);
  if (Error E = saveContents(Window, Output))
    return E;
  auto Builds = make_second_range(Window);
  return Saved{any_of(Builds, hasCounts),
               all_of(Builds, [](auto &B) { return B.Sampled.empty(); }) &&
                   any_of(Builds, [](const StoredBuild &B) {
                     return B.Cut.AtStart && B.Cut.Running;
                   })};
}

} // namespace profcc
