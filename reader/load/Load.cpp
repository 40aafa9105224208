// Loading has two halves. findFunctions reads each description once, in
// parallel, and makes the functions. countFunctions then adds up what the
// modules counted. A further reading of the same program needs only the second
// half.

#include "reader/load/Load.h"

#include "reader/load/Passes.h"
#include "reader/load/Variants.h"
#include "reader/tasks/Parallel.h"
#include "reader/tasks/Progress.h"

#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace profcc {
namespace {

/// Points the modules at the counts, which it takes.
void takeCounts(Model &M, Profile Counts) {
  Structure &Source = *M.Source;
  M.Executions = std::move(Counts.Executions);
  M.UnlistedRuns = Counts.UnlistedRuns;
  M.Notes = std::move(Counts.Notes);
  Source.Counts = std::move(Counts);
  std::size_t Index = 0;
  for (const Build &Image : Source.Counts.Builds) {
    Source.Modules.resize(
        std::max(Source.Modules.size(), Index + Image.Modules.size()));
    for (const ModuleCounts &Module : Image.Modules) {
      Source.Modules[Index].Image = &Image;
      Source.Modules[Index++].Counts = &Module;
    }
  }
}

/// Keeps a summary's tallies, with names that outlast it. Variants is null if
/// the module has its copies already.
Error keep(ModuleSummary &Summary, LoadedModule &Module, SymbolTable &Symbols,
           VariantTable *Variants) {
  ModuleTallies &Tallies = Module.Tallies = std::move(Summary.Tallies);
  for (auto [Name, Hash] : zip_equal(Tallies.Names, Summary.NameHashes))
    Name = Symbols.add(Name, Hash);
  for (auto &[Copy, Call] : Tallies.UncountedCalls)
    Call.Callee = Symbols.add(Call.Callee, SymbolTable::hashOf(Call.Callee));
  if (Variants)
    if (Error E = Variants->add(Module, Summary, Tallies.Names))
      return E;

  // One copy is enough to say which calls were not made.
  std::erase_if(Tallies.Calls, [&](const CallTally &Made) {
    return !Made.Count && !Module.Copies[Made.Copy].IsFirst;
  });
  Tallies.Calls.shrink_to_fit();
  return Error::success();
}

Error readModules(Structure &Source, ArrayRef<std::size_t> Indices,
                  VariantTable *Variants) {
  Progress Shown("Reading modules", Indices.size());
  Error Failure = Error::success();
  inParallelThenInOrder(Indices.size(), [&](std::size_t Nth) {
    LoadedModule &Module = Source.Modules[Indices[Nth]];
    return
        [&, Summary = summarise(Module, Source.Options.FoldInlined)]() mutable {
          if (Failure)
            return consumeError(Summary.takeError());
          Failure = inModule(
              Module, Summary ? keep(*Summary, Module, Source.Symbols, Variants)
                              : Summary.takeError());
          Shown.step();
        };
  });
  return Failure;
}

Error findFunctions(Model &M, const FileLocator *Locator) {
  VariantTable Variants(Locator);
  if (Error E = readModules(*M.Source, to_vector(seq(M.Source->Modules.size())),
                            &Variants))
    return E;
  Progress Shown("Ordering functions");
  Variants.makeFunctions(M);
  return Error::success();
}

void countFunctions(Model &M) {
  Progress Shown("Adding up functions");
  std::vector<std::uint8_t> Doubts = sumCopies(M);
  resolveCalls(M);
  findForwarders(M);
  addCosts(M);
  addSampledTime(M);
  if (!M.Source->Options.WillReload)
    for (LoadedModule &Module : M.Source->Modules)
      Module.Tallies = {};
  qualifyInexactCounts(M, Doubts);
}

/// The indices of the modules whose counters differ, or nothing if the modules
/// themselves do.
std::optional<std::vector<std::size_t>> findChanged(const Profile &Old,
                                                    const Profile &New) {
  auto SameModules = [](const Build &A, const Build &B) {
    auto Identity = [](const ModuleCounts &Module) {
      return std::tuple(Module.Hash, Module.CounterWidth,
                        Module.Counters.size());
    };
    return std::ranges::equal(A.Modules, B.Modules, {}, Identity, Identity);
  };
  if (!std::ranges::equal(Old.Builds, New.Builds, SameModules))
    return std::nullopt;
  std::vector<std::size_t> Changed;
  std::size_t Index = 0;
  for (auto [Before, After] : zip_equal(Old.Builds, New.Builds)) {
    for (auto [A, B] : zip_equal(Before.Modules, After.Modules)) {
      if (std::tie(A.Counters, A.Keyed, A.WasCut) !=
          std::tie(B.Counters, B.Keyed, B.WasCut))
        Changed.push_back(Index);
      ++Index;
    }
  }
  return Changed;
}

} // namespace

Expected<Model> loadModel(Profile Counts, const LoadOptions &Options) {
  Model M;
  M.Source = std::make_shared<Structure>();
  M.Source->Options = Options;
  M.Source->Options.Locator = nullptr;
  takeCounts(M, std::move(Counts));
  if (Error E = findFunctions(M, Options.Locator))
    return E;
  countFunctions(M);
  return M;
}

Error reloadModel(Model &M, Profile Counts, const LoadOptions &Options) {
  std::optional<std::vector<std::size_t>> Changed;
  if (M.Source && M.Source->Options.WillReload)
    Changed = findChanged(M.Source->Counts, Counts);
  if (!Changed) {
    M = {};
    return loadModel(std::move(Counts), Options).moveInto(M);
  }
  takeCounts(M, std::move(Counts));
  if (Error E = readModules(*M.Source, *Changed, nullptr))
    return E;
  countFunctions(M);
  return Error::success();
}

} // namespace profcc
