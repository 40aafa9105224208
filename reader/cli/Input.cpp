#include "reader/cli/Input.h"

#include "reader/cli/Commands.h"
#include "reader/load/Bodies.h"
#include "reader/load/Load.h"
#include "reader/names/Names.h"
#include "reader/objects/Built.h"
#include "reader/objects/ObjectModules.h"
#include "reader/views/LabelsView.h"
#include "reader/views/Lookup.h"
#include "reader/views/Page.h"
#include "reader/views/ThreadsView.h"

#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"

#include <set>

using namespace llvm;

namespace profcc {
namespace {

struct Operands {
  std::vector<std::string> Profiles;
  std::string Program;
  bool ProgramIsBitcode = false;
};

file_magic kindOf(const std::string &Path) {
  // Whatever cannot be identified is left for the profile's reader to explain.
  file_magic Kind = file_magic::unknown;
  if (!sys::fs::is_regular_file(Path) || identify_magic(Path, Kind))
    return file_magic::unknown;
  return Kind;
}

Expected<Operands> sortOperands(ArrayRef<std::string> Paths) {
  Operands Sorted;
  for (const std::string &Path : Paths) {
    file_magic Kind = kindOf(Path);
    if (!is_contained({file_magic::bitcode, file_magic::elf_executable,
                       file_magic::elf_shared_object,
                       file_magic::elf_relocatable},
                      Kind)) {
      Sorted.Profiles.push_back(Path);
      continue;
    }
    if (!Sorted.Program.empty())
      return createStringError(Path + ": is a program, not a profile, and " +
                               Sorted.Program + " is the program already");
    Sorted.Program = Path;
    Sorted.ProgramIsBitcode = Kind == file_magic::bitcode;
  }
  if (Sorted.Profiles.empty())
    Sorted.Profiles.emplace_back(DefaultProfile);
  return Sorted;
}

/// A mistyped command reads as the name of a profile.
std::string suggestCommand(const Request &R) {
  if (R.Action != Command::Report || R.Paths.empty() ||
      sys::fs::exists(R.Paths.front()))
    return "";
  std::vector<std::string> Names;
  for (const CommandInfo &Info : allCommands().drop_front())
    Names.push_back(Info.Name.str());
  return suggest(R.Paths.front(), Names);
}

Error mismatch(const Operands &Given, const Twine &Cause) {
  return createStringError(Given.Program + ": does not match " +
                           (Given.Profiles.size() == 1
                                ? Given.Profiles.front()
                                : "any of the profiles") +
                           ": " + Cause);
}

/// Leaves in the profile only the object files that the program is made of.
Error narrowToModules(Profile &Counts, ArrayRef<std::uint64_t> Hashes,
                      const Operands &Given) {
  std::set<std::uint64_t> Wanted(Hashes.begin(), Hashes.end()), Found;
  for (Build &Image : Counts.Builds) {
    std::erase_if(Image.Modules, [&](const ModuleCounts &Module) {
      return !Wanted.contains(Module.Hash);
    });
    for (const ModuleCounts &Module : Image.Modules)
      Found.insert(Module.Hash);
  }
  if (Found.size() < Wanted.size())
    return mismatch(Given, "this build of it has not run there");
  return Error::success();
}

Error narrowToBitcode(Input &Loaded, const Operands &Given) {
  loadAllBodies(Loaded.M);
  Bitcode::Match Found = Loaded.Code->match(Loaded.M);
  if (std::size_t Different = Found.Different.size())
    return mismatch(
        Given, briefName(Found.Different.front()) +
                   (Different > 1
                        ? " and " + pluralise(Different - 1, "other function") +
                              " were"
                        : " was") +
                   " compiled there from other source or with other options");
  if (Found.Functions.empty())
    return mismatch(Given, "none of its functions is there");
  std::erase_if(Loaded.Functions, [&](const Function *F) {
    return !std::ranges::binary_search(Found.Functions, F);
  });
  return Error::success();
}

/// Reads the PROGRAM, if there is one. Returns the hashes of its instrumented
/// object files.
Expected<std::vector<std::uint64_t>> readProgram(const Operands &Given,
                                                 Input &Loaded) {
  std::vector<std::uint64_t> Hashes;
  if (Given.Program.empty())
    return Hashes;
  if (!Given.ProgramIsBitcode)
    return readModuleHashes(Given.Program);
  if (Error Failure = Bitcode::read(Given.Program).moveInto(Loaded.Code))
    return Failure;
  if (std::optional<std::uint64_t> Hash = Loaded.Code->moduleHash())
    Hashes.push_back(*Hash);
  return Hashes;
}

Error needPlainBitcode(const Operands &Given) {
  std::string Problem = Given.Program.empty() ? "no PROGRAM was named"
                        : Given.ProgramIsBitcode
                            ? Given.Program + ": is instrumented already"
                            : Given.Program + ": is not bitcode";
  return createStringError(
      Problem + "; -A and -print-all-code annotate the bitcode from before "
                "instrumentation, which 'profcc --prof-save-bitcode' keeps");
}

/// The counts of the labels or the ranks that the request chooses, or all.
Expected<Profile> readCounts(ArrayRef<std::string> Paths,
                             const ReadOptions &Options, const Request &R,
                             Input &Loaded) {
  bool ByLabel = !R.Labels.empty();
  if (Options.ChooseThreads ||
      (!ByLabel && R.Ranks.empty() && R.Action != Command::Html))
    return readProfiles(Paths, Options);
  Expected<DividedProfile> Divided = readDividedProfile(Paths, Options);
  if (!Divided)
    return Divided.takeError();
  if (!ByLabel && R.Ranks.empty() && Divided->Labels.empty())
    return std::move(Divided->Whole);
  Loaded.Divided = std::make_unique<DividedProfile>(std::move(*Divided));
  const DividedProfile &All = *Loaded.Divided;
  Expected<ShareOwners> Chosen =
      R.Ranks.empty() ? chooseOwners(All, layout::ShareKind::Label, R.Labels)
                      : chooseOwners(All, layout::ShareKind::Rank, R.Ranks);
  if (!Chosen)
    return Chosen.takeError();
  if (R.Ranks.empty())
    Loaded.Labels = *Chosen;
  if (!ByLabel && R.Ranks.empty())
    return All.Whole;

  Profile Part = All.select(*Chosen);
  bool ListsRuns = R.Action == Command::Report || R.Action == Command::Html;
  Part.Notes.push_back(
      {"selection",
       "these are the counts of " + std::to_string(Chosen->size()) + " of " +
           (ByLabel ? pluralise(All.Labels.size(), "label")
                    : pluralise(All.Ranks.size(), "rank")) +
           ", but the runs are those of the whole profile",
       ListsRuns ? std::uint8_t{} : std::uint8_t{Note::Routine}});
  return Part;
}

Error load(const Operands &Given, const Request &R, Input &Loaded) {
  ReadOptions Options;
  Options.AllBuilds = R.AllBuilds;
  chooseThreads(Options, R.Threads);
  if (Error Failure = readProgram(Given, Loaded).moveInto(Options.ModuleHashes))
    return Failure;
  bool PlainBitcode = Loaded.Code && Options.ModuleHashes.empty();
  if (R.Annotate != Annotation::None && !PlainBitcode)
    return needPlainBitcode(Given);

  Expected<Profile> Counts = readCounts(Given.Profiles, Options, R, Loaded);
  if (!Counts)
    return createStringError(toString(Counts.takeError()) + suggestCommand(R));
  if (!Options.ModuleHashes.empty())
    if (Error Failure = narrowToModules(*Counts, Options.ModuleHashes, Given))
      return Failure;
  if (Error Failure = addBuiltCode(*Counts, R.Built))
    return Failure;
  if (Error Failure = solve(Loaded.M, std::move(*Counts), R))
    return Failure;
  Loaded.Functions = selectFunctions(Loaded.M, R.View.Keep);
  return PlainBitcode ? narrowToBitcode(Loaded, Given) : Error::success();
}

Error checkMeasure(const Model &M, Measure By) {
  if (M.has(By))
    return Error::success();
  return createStringError("the profile has no " + nameOf(By) + ", since " +
                           infoOf(By).WhyMissing);
}

} // namespace

Error solve(Model &M, Profile Counts, const Request &R) {
  FileLocator Locator(R.Mappings);
  for (const Build &Image : Counts.Builds)
    Locator.lookNear(Image.Path);
  LoadOptions Options{.Locator = &Locator,
                      .FoldInlined = R.FoldInlined,
                      .WillReload = R.Action == Command::Watch ||
                                    R.Action == Command::Threads ||
                                    R.Action == Command::Ranks};
  if (Error Failure = reloadModel(M, std::move(Counts), Options))
    return Failure;
  if (R.FoldInlined && !M.HasCosts)
    return checkMeasure(M, Measure::Cost);
  return R.View.By ? checkMeasure(M, *R.View.By) : Error::success();
}

Error loadInput(const Request &R, Input &Loaded) {
  Expected<Operands> Given = sortOperands(R.Paths);
  if (!Given)
    return Given.takeError();
  return load(*Given, R, Loaded);
}

Expected<Input> loadProfile(const std::string &Path, const Request &R) {
  Operands Given;
  Given.Profiles = {Path};
  Input Loaded;
  if (Error Failure = load(Given, R, Loaded))
    return Failure;
  loadAllBodies(Loaded.M);
  return Loaded;
}

Error checkPatterns(const Filter &Keep, ArrayRef<const Model *> Models) {
  for (const std::string &Name : Keep.Functions)
    if (all_of(Models,
               [&](const Model *M) { return findFunctions(*M, Name).empty(); }))
      return noMatch(*Models.back(), Sought::Function, Name);
  auto MatchesNoFile = [&](const std::string &Name) {
    return all_of(Models,
                  [&](const Model *M) { return findFiles(*M, Name).empty(); });
  };
  for (const std::string &Name : Keep.Files)
    if (MatchesNoFile(Name))
      return noMatch(*Models.back(), Sought::File, Name);
  for (const std::string &Name : Keep.Excluded)
    if (MatchesNoFile(Name))
      diagnose("warning",
               "--exclude: " +
                   toString(noMatch(*Models.back(), Sought::File, Name)));
  return Error::success();
}

} // namespace profcc
