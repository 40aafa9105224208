#include "reader/load/ChargeCollector.h"

#include "format/description/Prices.h"
#include "reader/load/LineCosts.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace profcc {
namespace {

/// A sum with guessed weights can come out a little below zero.
double executionsOf(const Stretch &Code, ArrayRef<SolvedValue> Values) {
  double Sum = 0;
  for (auto [Value, Weight] : Code.Executions)
    Sum +=
        static_cast<double>(Values[Value].Count) * static_cast<double>(Weight);
  return std::max(Sum / WeightedValue::One, 0.0);
}

UncountedCall priced(const OutgoingCall &Made, const ModuleContext &Module) {
  UncountedCall Call;
  Call.Callee = Module.Keep(Made.Callee);
  Call.Count = Module.Values[Made.Count].Count;
  const Price *Listed = priceOf(Call.Callee);
  if (!Listed)
    return Call;

  if (Made.Kind == SizeKind::Constant)
    Call.Bytes = SaturatingMultiply(Call.Count, Made.Size);
  else if (Made.Kind == SizeKind::Summed)
    Call.Bytes = Module.Values[Made.Size].Count;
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

void ChargeCollector::add(FunctionId Id, const FunctionDescription &Copy,
                          const ModuleContext &Module) {
  InModule.push_back(Id);
  if (!(Copy.Traits &
        (FunctionDescription::Local | FunctionDescription::Borrowed)))
    Counted.insert(Module.Keep(Copy.Name));
}

Error ChargeCollector::endModule(const ModuleDescription &Described,
                                 const ModuleContext &Module) {
  if (auto Part = Described.Parts.find(PartKind::Costs);
      Part != Described.Parts.end()) {
    Expected<CostDescription> Costs =
        decodeCosts(Part->second, Described, InModule.size());
    if (!Costs)
      return Costs.takeError();
    SomeHaveCosts = true;
    SomeAreEstimated |= Costs->IsEstimate;
    addCharges(*Costs, Module);
  } else {
    SomeLackCosts |= !Module.HasFlags && !InModule.empty();
  }
  InModule.clear();
  return Error::success();
}

void ChargeCollector::addCharges(const CostDescription &Costs,
                                 const ModuleContext &Module) {
  auto InModel = [&](Origin From) {
    for (CodeLocation *At : {&From.Written, &From.Holder})
      *At = {InModule[At->Function],
             {Module.Files[At->Where.File], At->Where.Line}};
    return From;
  };
  for (const Stretch &Code : Costs.Stretches)
    if (double Executions = executionsOf(Code, Module.Values); Executions > 0)
      for (auto [From, Quarters] : Code.Shares)
        Charges.push_back(
            {InModel(From), Executions * Quarters / InstructionShare::One});
  for (const OutgoingCall &Call : Costs.Calls)
    if (Module.Values[Call.Count].Count != 0)
      CallCharges.push_back({InModel(Call.From), priced(Call, Module)});
}

/// A program may bring its own malloc, which then has a cost and needs no
/// price.
void ChargeCollector::dropCountedCalls(const Model &M) {
  // A callee may be another name of a counted function.
  for (const Function &F : M.Functions)
    for (const Call &Site : F.Calls)
      if (Site.Target != NoFunction &&
          Site.Callee != M.Functions[Site.Target].Name &&
          Counted.contains(M.Functions[Site.Target].Name))
        Counted.insert(Site.Callee);
  std::erase_if(CallCharges, [&](const CallCharge &Each) {
    return Counted.contains(Each.Call.Callee);
  });
}

void ChargeCollector::finish(Model &M, ArrayRef<FunctionId> NewIds,
                             ArrayRef<std::uint32_t> NewFiles) {
  // A cost for only some of the code would rank the rest as free.
  M.HasCosts = SomeHaveCosts && !SomeLackCosts;
  if (!M.HasCosts)
    return;
  M.CostsAreEstimated = SomeAreEstimated;
  dropCountedCalls(M);
  auto Renumbered = [&](auto All) {
    for (auto &Each : All)
      for (CodeLocation *At : {&Each.From.Written, &Each.From.Holder})
        *At = {NewIds[At->Function],
               {NewFiles[At->Where.File], At->Where.Line}};
    // Where a function also has copies with flags, its counts are not shown.
    std::erase_if(All, [&](const auto &Each) {
      return M.Functions[Each.From.Written.Function].RanOnly ||
             M.Functions[Each.From.Holder.Function].RanOnly;
    });
    return All;
  };
  M.Charges = Renumbered(std::move(Charges));
  M.CallCharges = Renumbered(std::move(CallCharges));
  shareOutCharges(M, InlinedCode::KeepsItsName);
}

} // namespace profcc
