#include "driver/feedback/SolvedProfile.h"

#include "reader/load/Bodies.h"
#include "reader/load/Structure.h"
#include "reader/model/Measure.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ProfileData/InstrProf.h"
#include "llvm/ProfileData/ProfileCommon.h"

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

std::shared_ptr<ProfileSummary> summaryOf(const Profile &Source) {
  std::vector<std::uint64_t> Counters;
  for (const Build &Image : Source.Builds)
    for (const ModuleCounts &Module : Image.Modules)
      copy_if(Module.Counters, std::back_inserter(Counters),
              [](std::uint64_t Count) { return Count != 0; });
  if (Counters.empty())
    return nullptr;
  InstrProfSummaryBuilder Summary(ProfileSummaryBuilder::DefaultCutoffs.vec());
  // The builder takes the first count for a function's entries.
  std::iter_swap(Counters.begin(), max_element(Counters));
  Summary.addRecord(InstrProfRecord(std::move(Counters)));
  return Summary.getSummary();
}

std::vector<RecordedTarget> targetsOf(const Function &F) {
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

std::optional<std::vector<RecordedBranch>> branchesOf(const Function &F) {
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

Measure measureOf(const Model &M) {
  return M.HasCosts ? Measure::Cost : Measure::Work;
}

RecordedFunction recordOf(const Model &M, const Function &F, double Total) {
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
  Copy.Share =
      Total == 0 ? 0 : static_cast<double>(amountOf(F, measureOf(M))) / Total;
  return Copy;
}

} // namespace

Expected<SolvedProfile> SolvedProfile::read(const std::string &Path) {
  Expected<Profile> Counts = readProfiles(Path);
  if (!Counts)
    return Counts.takeError();
  if (Error Problem = keepOnlyCounts(*Counts))
    return createFileError(Path, std::move(Problem));

  SolvedProfile Result;
  Result.Common.Summary = summaryOf(*Counts);
  Expected<Model> M =
      loadModel(std::move(*Counts), {.KeepVariants = true, .WillReload = true});
  if (!M)
    return M.takeError();
  for (LoadedModule &Module : M->Source->Modules)
    append_range(Result.Common.Sizes, std::exchange(Module.Tallies, {}).Sizes);
  Result.Total = totalOf(*M, measureOf(*M));
  Result.Whole = std::make_shared<Model>(std::move(*M));
  return Result;
}

bool SolvedProfile::isInUse() const { return Whole->hasNote(Note::Running); }

std::vector<RecordedFunction>
SolvedProfile::functionsNamed(ArrayRef<StringRef> Names) const {
  DenseSet<StringRef> Wanted(Names.begin(), Names.end());
  std::vector<const Function *> Found;
  for (const Function &F : Whole->Functions)
    if (Wanted.contains(F.Name))
      Found.push_back(&F);
  loadBodies(*Whole, Found);
  std::vector<RecordedFunction> Records;
  for (const Function *F : Found)
    Records.push_back(recordOf(*Whole, *F, Total));
  return Records;
}

std::size_t SolvedProfile::functionCount() const {
  return Whole->Functions.size();
}

void SolvedProfile::forEachFunction(
    function_ref<void(std::size_t, const RecordedFunction &)> Visit) const {
  forEachFile(
      *Whole,
      to_vector_of<const Function *, 0>(make_pointer_range(Whole->Functions)),
      BodyParts::All, [&](std::uint32_t File, FunctionList Functions) {
        for (const Function *F : Functions)
          if (F->Where.File == File)
            Visit(Whole->idOf(*F), recordOf(*Whole, *F, Total));
      });
}

} // namespace profcc
