#include "driver/Feedback.h"

#include "reader/model/Model.h"

#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace profcc {
namespace {

/// A flag says that code ran, which is no guide to what is hot.
Error keepOnlyCounts(Profile &Source) {
  std::size_t Before = 0, After = 0;
  for (Build &Image : Source.Builds) {
    Before += Image.Modules.size();
    std::erase_if(Image.Modules,
                  [](const ModuleCounts &M) { return M.CounterWidth == 1; });
    After += Image.Modules.size();
  }
  if (After > 0)
    return Error::success();
  return createStringError(
      Before > 0 ? "holds no counts, only the flags of --prof-counters=covered"
                 : "holds no counts");
}

std::vector<std::uint64_t> nonzeroCounters(const Profile &Source) {
  std::vector<std::uint64_t> Counters;
  for (const Build &Image : Source.Builds)
    for (const ModuleCounts &Module : Image.Modules)
      copy_if(Module.Counters, std::back_inserter(Counters),
              [](std::uint64_t Count) { return Count != 0; });
  return Counters;
}

Expected<std::vector<RecordedFunction>> solve(const Profile &Source,
                                              ArrayRef<StringRef> Names) {
  DenseSet<StringRef> Wanted(Names.begin(), Names.end());
  Expected<Model> Solved =
      buildModel(Source, [&](StringRef Name) { return Wanted.contains(Name); });
  if (!Solved)
    return Solved.takeError();
  std::vector<RecordedFunction> Functions;
  for (const profcc::Function &F : Solved->Functions) {
    RecordedFunction Copy{
        F.Name.str(), Solved->fileOf(F).Path, F.Shape, {}, {}};
    for (const Block &B : F.Blocks)
      Copy.Blocks.push_back(B.Count);
    for (const Edge &E : F.Edges)
      Copy.Edges.push_back(E.Count);
    Functions.push_back(std::move(Copy));
  }
  return Functions;
}

} // namespace

std::vector<std::string> profilesOf(const Settings &Wanted) {
  std::vector<std::string> Paths;
  for (const std::string &Path : {Wanted.Guide, Wanted.Use})
    if (!Path.empty() && !is_contained(Paths, Path))
      Paths.push_back(Path);
  return Paths;
}

Expected<Options::ProfileLoader>
openProfile(const std::string &Path, std::function<void(Error)> Report) {
  Expected<Profile> Read = readProfiles(Path);
  if (!Read)
    return Read.takeError();
  if (Error Problem = keepOnlyCounts(*Read))
    return createFileError(Path, std::move(Problem));
  auto Source = std::make_shared<const Profile>(std::move(*Read));
  return [=](ArrayRef<StringRef> Names) {
    RecordedProfile Result{Path, {}, nonzeroCounters(*Source)};
    if (Error Problem = solve(*Source, Names).moveInto(Result.Functions))
      Report(std::move(Problem));
    return Result;
  };
}

} // namespace profcc
