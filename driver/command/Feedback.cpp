#include "driver/command/Feedback.h"

#include "reader/load/Bodies.h"
#include "reader/load/Structure.h"
#include "reader/model/Measure.h"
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

std::vector<RecordedTarget> targetsOf(const profcc::Function &F) {
  std::vector<RecordedTarget> Targets;
  std::uint32_t Sites = 0;
  std::optional<std::uint32_t> LastSite;
  for (const Call &C : F.Calls) {
    if (!C.Indirect && !C.Callee.empty())
      continue;
    if (std::exchange(LastSite, C.Site) != C.Site)
      ++Sites;
    if (C.Count != 0)
      Targets.push_back({Sites - 1, C.Callee.str(), C.Count});
  }
  return Targets;
}

std::optional<std::vector<RecordedBranch>>
branchesOf(const profcc::Function &F) {
  if (F.Origin == FunctionOrigin::Unknown)
    return std::nullopt;
  std::vector<RecordedBranch> Branches;
  for (const Branch &B : F.Branches) {
    if (B.InAssert)
      continue;
    Branches.push_back({B.Text.str(), {}});
    for (const Arm &Way : B.Arms)
      Branches.back().Arms.push_back(Way.Count);
  }
  return Branches;
}

RecordedFunction recordOf(const Model &M, const profcc::Function &F) {
  RecordedFunction Copy;
  Copy.Name = F.Name;
  Copy.File = M.fileOf(F).Path;
  Copy.Shape = F.Shape;
  for (const Block &B : F.Blocks)
    Copy.Blocks.push_back(B.Count);
  for (const Edge &E : F.Edges)
    Copy.Edges.push_back(E.Count);
  Copy.Branches = branchesOf(F);
  Copy.Targets = targetsOf(F);
  return Copy;
}

void fill(const Model &M, ArrayRef<StringRef> Names, RecordedProfile &Result) {
  DenseSet<StringRef> Wanted(Names.begin(), Names.end());
  std::vector<const profcc::Function *> Found;
  for (const profcc::Function &F : M.Functions)
    if (Wanted.contains(F.Name))
      Found.push_back(&F);
  loadBodies(M, Found);
  for (const profcc::Function *F : Found)
    Result.Functions.push_back(recordOf(M, *F));
  for (const LoadedModule &Module : M.Source->Modules)
    append_range(Result.Sizes, Module.Tallies.Sizes);
  Result.Counters = nonzeroCounters(M.Source->Counts);
}

/// A profile without costs gives the share of the work.
double shareOfCost(const Model &M,
                   ArrayRef<const RecordedFunction *> Functions) {
  DenseSet<std::tuple<StringRef, StringRef, std::uint64_t>> Asked;
  for (const RecordedFunction *F : Functions)
    Asked.insert({F->Name, F->File, F->Shape});
  Measure By = M.HasCosts ? Measure::Cost : Measure::Work;
  double Part = 0;
  for (const profcc::Function &F : M.Functions)
    if (Asked.contains({F.Name, M.fileOf(F).Path, F.Shape}))
      Part += static_cast<double>(amountOf(F, By));
  return Part == 0 ? 0 : Part / totalOf(M, By);
}

} // namespace

std::vector<std::string> profilesOf(const Settings &Wanted) {
  std::vector<std::string> Paths;
  for (const std::string &Path : {Wanted.Guide, Wanted.Use})
    if (!Path.empty() && !is_contained(Paths, Path))
      Paths.push_back(Path);
  return Paths;
}

Expected<Options::ProfileLoader> openProfile(const std::string &Path,
                                             std::function<void(Error)>) {
  Expected<Profile> Read = readProfiles(Path);
  if (!Read)
    return Read.takeError();
  if (Error Problem = keepOnlyCounts(*Read))
    return createFileError(Path, std::move(Problem));
  auto M = std::make_shared<Model>();
  if (Error Problem = loadModel(std::move(*Read),
                                {.KeepVariants = true, .WillReload = true})
                          .moveInto(*M))
    return Problem;
  return [=](ArrayRef<StringRef> Names) {
    RecordedProfile Result;
    Result.Path = Path;
    fill(*M, Names, Result);
    Result.ShareOfCost = [=](ArrayRef<const RecordedFunction *> Functions) {
      return shareOfCost(*M, Functions);
    };
    return Result;
  };
}

} // namespace profcc
