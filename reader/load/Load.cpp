#include "reader/model/Model.h"

#include "format/description/Encoding.h"
#include "reader/load/CallResolver.h"
#include "reader/load/ChargeCollector.h"
#include "reader/load/Combine.h"
#include "reader/load/Forwarders.h"
#include "reader/load/FunctionSum.h"
#include "reader/load/Inexactness.h"
#include "reader/sources/Files.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/StringSaver.h"

#include <deque>

using namespace llvm;

namespace profcc {
namespace {

/// What the copies of a function have in common: the kept name, the file, the
/// shape, and the origin with the hash of the source.
using CopyKey =
    std::tuple<const char *, std::uint32_t, std::uint64_t, std::uint64_t>;

/// Numbers files and functions as it meets them, and again in the model's order
/// at the end, so that the order of modules and profiles leaves no trace.
class Builder {
public:
  Builder(Model &M, function_ref<bool(StringRef)> Wanted,
          const FileLocator *Locator)
      : M(M), Wanted(Wanted), Strings(M.Strings), AllFiles(Locator) {}

  Error addBuild(const Build &Image);
  void finish();

private:
  Error addModule(const ModuleCounts &Counts);
  bool addCopy(const FunctionDescription &Copy, const ModuleContext &Module);

  Model &M;
  function_ref<bool(StringRef)> Wanted;
  UniqueStringSaver Strings;
  FileTable AllFiles;
  DenseMap<CopyKey, FunctionId> FunctionIds;
  std::deque<FunctionSum> Sums;
  /// The functions for which some module has no code.
  DenseSet<CopyKey> UnusedKeys;
  std::deque<FunctionSum> UnusedSums;
  CallResolver Calls;
  ChargeCollector Charges;
};

Error Builder::addBuild(const Build &Image) {
  for (auto [Index, Module] : enumerate(Image.Modules))
    if (Error E = addModule(Module))
      return createStringError(Image.Profile + ": module " + Twine(Index + 1) +
                               " of " + Image.Path + ": " +
                               toString(std::move(E)));
  Calls.endImage();
  return Error::success();
}

Error Builder::addModule(const ModuleCounts &Counts) {
  Expected<DescriptionReader> Reader = DescriptionReader::open(
      Counts.Payload, Counts.Counters.size(), Counts.Version);
  if (!Reader)
    return Reader.takeError();

  std::vector<SolvedValue> Values =
      solveValues(Reader->module(), Counts.Counters, Counts.WasCut);
  std::vector<std::uint32_t> Files;
  for (const FileDescription &File : Reader->module().Files)
    Files.push_back(AllFiles.add(File, Reader->module().Files.front()));

  // Each string is hashed once, however often the module names it.
  DenseMap<const char *, StringRef> Kept;
  auto Keep = [&](StringRef Text) {
    if (Text.empty())
      return StringRef();
    auto [Entry, IsNew] = Kept.try_emplace(Text.data());
    if (IsNew)
      Entry->second = Strings.save(Text);
    return Entry->second;
  };

  ModuleContext Module{Values, Files, Keep, Counts.CounterWidth == 1};
  if (Error E = Calls.beginModule(Reader->module(), Counts, Module))
    return E;
  std::optional<StringRef> Misfit;
  auto Visit = [&](const FunctionDescription &Copy) {
    if (!addCopy(Copy, Module))
      Misfit = Copy.Name;
  };
  if (Error E = Reader->forEachFunction(Visit, Wanted))
    return E;
  if (Misfit)
    return createStringError("function '" + *Misfit +
                             "' differs from a copy of the same shape");
  Calls.endModule();
  // Costs are told by module, so they need all of its functions.
  return Wanted ? Error::success()
                : Charges.endModule(Reader->module(), Module);
}

bool Builder::addCopy(const FunctionDescription &Copy,
                      const ModuleContext &Module) {
  CopyKey Key{
      Module.Keep(Copy.Name).data(), Module.Files[Copy.Where.File], Copy.Shape,
      Make_64(static_cast<unsigned>(Copy.Source.Origin), Copy.Source.Hash)};
  if (Copy.Traits & FunctionDescription::Unused) {
    if (!Wanted && UnusedKeys.insert(Key).second)
      UnusedSums.emplace_back(Copy, Module).add(Copy, Module);
    return true;
  }

  auto [Entry, IsNew] = FunctionIds.try_emplace(Key, Sums.size());
  if (IsNew)
    Sums.emplace_back(Copy, Module);
  FunctionSum &Sum = Sums[Entry->second];
  if (!Sum.fits(Copy))
    return false;
  Sum.add(Copy, Module);
  Calls.add(Entry->second, Copy, Module);
  Charges.add(Entry->second, Copy, Module);
  return true;
}

void Builder::finish() {
  std::vector<std::uint32_t> NewFiles = AllFiles.finish(M.Files);
  std::vector<std::tuple<SourceLine, StringRef, std::uint64_t, FunctionId>>
      Order;
  for (auto [Id, Sum] : enumerate(Sums)) {
    const Function &F = Sum.function();
    Order.emplace_back(SourceLine{NewFiles[F.Where.File], F.Where.Line}, F.Name,
                       F.Shape, Id);
  }
  std::ranges::sort(Order);

  std::vector<FunctionId> NewIds(Order.size());
  std::vector<Evidence> Found;
  M.Functions.reserve(Order.size());
  for (auto [Where, Name, Shape, Id] : Order) {
    NewIds[Id] = M.Functions.size();
    Found.push_back(Sums[Id].evidence());
    M.Functions.push_back(std::move(Sums[Id]).finish(NewFiles));
  }
  Sums.clear();
  Calls.finish(M, NewIds);
  findForwarders(M);
  qualifyInexactCounts(M, Found);
  if (Wanted)
    return;

  std::vector<Function> Unused;
  for (FunctionSum &Sum : UnusedSums)
    Unused.push_back(std::move(Sum).finish(NewFiles));
  std::vector<FunctionId> CombinedIds = combineFunctions(M, std::move(Unused));
  for (FunctionId &Id : NewIds)
    Id = CombinedIds[Id];
  Charges.finish(M, NewIds, NewFiles);
}

} // namespace

Expected<Model> buildModel(const Profile &Source,
                           function_ref<bool(StringRef)> Wanted,
                           const FileLocator *Locator) {
  Model M;
  M.Executions = Source.Executions;
  M.UnlistedRuns = Source.UnlistedRuns;
  M.Notes = Source.Notes;
  Builder Parts(M, Wanted, Locator);
  for (const Build &Image : Source.Builds)
    if (Error E = Parts.addBuild(Image))
      return E;
  Parts.finish();
  return M;
}

} // namespace profcc
