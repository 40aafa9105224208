#include "reader/load/SolvedModule.h"

#include "format/description/Prices.h"
#include "reader/tasks/Parallel.h"
#include "reader/tasks/Progress.h"

#include <map>

using namespace llvm;

namespace profcc {
namespace {

double executionsOf(const Stretch &Code, ArrayRef<SolvedValue> Values) {
  double Sum = 0;
  for (auto [Value, Weight] : Code.Executions)
    Sum +=
        static_cast<double>(Values[Value].Count) * static_cast<double>(Weight);
  return Sum / WeightedValue::One;
}

UncountedCall priced(const OutgoingCall &Made, SourceLine Where,
                     ArrayRef<SolvedValue> Values, Processor On) {
  UncountedCall Call{Where, Made.Callee, Values[Made.Count].Count};
  const Price *Listed = priceOf(Call.Callee, On);
  if (!Listed)
    return Call;
  if (Made.Kind == SizeKind::Constant)
    Call.Bytes = SaturatingMultiply(Call.Count, Made.Size);
  else if (Made.Kind == SizeKind::Summed)
    Call.Bytes = Values[Made.Size].Count;
  else if (Listed->Size != SizeSource::None)
    Call.UnknownSizes = Call.Count;
  Call.HasPrice = true;
  Call.Price = SaturatingMultiplyAdd<std::uint64_t>(
      Call.Count, Listed->PerCall,
      SaturatingMultiply<std::uint64_t>(Call.Bytes, Listed->PerKibibyte) /
          1024);
  return Call;
}

} // namespace

Expected<SolvedModule> SolvedModule::open(const LoadedModule &Module) {
  const ModuleCounts &Counts = *Module.Counts;
  Expected<DescriptionReader> Reader = DescriptionReader::open(
      Counts.Payload, Counts.Counters.size(), Counts.Version);
  if (!Reader)
    return Reader.takeError();
  std::vector<SolvedValue> Values =
      solveValues(Reader->module(), Counts.Counters, Counts.WasCut);
  return SolvedModule{Module, std::move(*Reader), std::move(Values)};
}

Expected<std::optional<bool>> SolvedModule::readCosts(
    ArrayRef<std::uint32_t> CopiesWithCode, bool FoldInlined,
    function_ref<void(CodeLocation, double)> Charge,
    function_ref<void(std::uint32_t, UncountedCall)> Call) const {
  auto Part = description().Parts.find(PartKind::Costs);
  if (Part == description().Parts.end())
    return std::nullopt;
  auto LocationOf = [&](const Origin &From) {
    const CodeLocation &At = FoldInlined ? From.Holder : From.Written;
    return CodeLocation{CopiesWithCode[At.Function], At.Where};
  };
  // Where the compiler guessed how often a copy of some code runs, another copy
  // can come out below zero. That debt is taken off the rest of its line.
  std::map<CodeLocation, double> Debts;
  std::vector<std::pair<CodeLocation, double>> Charges;
  Expected<CostDescription> Costs = decodeCosts(
      Part->second, description(), CopiesWithCode.size(),
      [&](const Stretch &Code) {
        double Executions = executionsOf(Code, Values) / InstructionShare::One;
        for (const auto &[From, Quarters] : Code.Shares)
          if (Executions > 0)
            Charges.emplace_back(LocationOf(From), Executions * Quarters);
          else if (Executions < 0)
            Debts[LocationOf(From)] -= Executions * Quarters;
      });
  if (!Costs)
    return Costs.takeError();
  for (auto [At, Instructions] : Charges) {
    if (auto Owed = Debts.find(At); Owed != Debts.end()) {
      double Paid = std::min(Owed->second, Instructions);
      Owed->second -= Paid;
      Instructions -= Paid;
    }
    Charge(At, Instructions);
  }
  Processor On = platformOf(description()).Runs;
  for (const OutgoingCall &Made : Costs->Calls)
    if (CodeLocation At = LocationOf(Made.From);
        Call && Values[Made.Count].Count != 0)
      Call(At.Function, priced(Made, At.Where, Values, On));
  return Costs->IsEstimate;
}

std::vector<std::uint32_t> copiesWithCode(const LoadedModule &Module) {
  std::vector<std::uint32_t> Indices;
  for (auto [Index, Copy] : enumerate(Module.Copies))
    if (!(Copy.Traits & FunctionDescription::Unused))
      Indices.push_back(Index);
  return Indices;
}

Error inModule(const LoadedModule &Module, Error Cause) {
  if (!Cause)
    return Cause;
  const Build &Image = *Module.Image;
  return createStringError(Image.Profile + ": module " +
                           Twine(Module.Counts - Image.Modules.data() + 1) +
                           " of " + Image.Path + ": " +
                           toString(std::move(Cause)));
}

Error forEachModule(const Model &M,
                    function_ref<Error(const SolvedModule &)> Visit) {
  ArrayRef<LoadedModule> Modules = M.Source->Modules;
  Progress Shown("Reading modules", Modules.size());
  Error Failure = Error::success();
  inParallelThenInOrder(Modules.size(), [&](std::size_t Index) {
    // Loading has checked it.
    return [&, Solved = cantFail(SolvedModule::open(Modules[Index]))] {
      if (!Failure)
        Failure = inModule(Solved.Loaded, Visit(Solved));
      Shown.step();
    };
  });
  return Failure;
}

} // namespace profcc
