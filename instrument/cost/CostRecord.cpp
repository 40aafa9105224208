#include "instrument/cost/CostRecord.h"

#include "instrument/ir/Stages.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"

#include <map>

using namespace llvm;

namespace profcc {

/// Finds the described functions that debug locations lie in.
class CostRecord::Origins {
public:
  Origins(const CostRecord &Record, Instrumentation &Work,
          const ModuleDescription &Module)
      : Record(Record), Work(Work), FileCount(Module.Files.size()) {
    for (auto [Index, F] : enumerate(Work.Functions))
      ByName[F.Name] = Index;
  }

  bool isCountedHere(StringRef Name) const {
    auto Found = ByName.find(Name);
    return Found != ByName.end() && !(Work.Functions[Found->second].Traits &
                                      FunctionDescription::Borrowed);
  }

  /// Code that was inlined from a function that is not counted, such as an
  /// intrinsic's wrapper, belongs to the line that called that function. There
  /// is no origin if no function on the way is counted.
  std::optional<Origin> find(const DILocation *Where, const Holder &In) {
    std::optional<Origin> Found;
    for (; Where; Where = Where->getInlinedAt()) {
      MaybeIndex Function = indexOf(Where->getScope()->getSubprogram());
      if (!Function)
        continue;
      CodeLocation At{*Function, lineOf(*Where)};
      Found = {Found ? Found->Written : At, At};
    }
    if (Found)
      return Found;
    MaybeIndex Function = In.Source ? indexOf(In.Source) : indexOf(In.Name);
    if (!Function)
      return std::nullopt;
    CodeLocation Start{*Function, Work.Functions[*Function].Where};
    return Origin{Start, Start};
  }

private:
  using MaybeIndex = std::optional<std::uint32_t>;

  SourceLine lineOf(const DILocation &Where) {
    std::uint32_t File = Work.Source->indexOf(Where.getFile());
    return File < FileCount ? SourceLine{File, Where.getLine()} : SourceLine();
  }

  MaybeIndex indexOf(StringRef Name) const {
    auto Found = ByName.find(Name);
    return Found == ByName.end() ? MaybeIndex() : Found->second;
  }

  MaybeIndex indexOf(const DISubprogram *Source) {
    auto [Known, IsNew] = BySource.try_emplace(Source);
    if (IsNew) {
      auto Named = Record.SourceNames.find(Source);
      Known->second = Named != Record.SourceNames.end() ? indexOf(Named->second)
                                                        : originalOf(*Source);
    }
    return Known->second;
  }

  /// A function that the optimiser clones, to specialise it or to split a
  /// coroutine, gets a subprogram of its own with the same name and line.
  MaybeIndex originalOf(const DISubprogram &Clone) {
    auto KeyOf = [](const DISubprogram &Source) {
      return std::tuple(Source.getRawFile(), Source.getRawName(),
                        Source.getLine());
    };
    if (ByStart.empty())
      for (auto [Source, Name] : Record.SourceNames)
        if (MaybeIndex Index = indexOf(Name)) {
          MaybeIndex &First = ByStart[KeyOf(*Source)];
          First = std::min(First.value_or(*Index), *Index);
        }
    return ByStart.lookup(KeyOf(Clone));
  }

  const CostRecord &Record;
  Instrumentation &Work;
  std::size_t FileCount;
  DenseMap<StringRef, std::uint32_t> ByName;
  DenseMap<const DISubprogram *, MaybeIndex> BySource;
  DenseMap<std::tuple<Metadata *, MDString *, unsigned>, MaybeIndex> ByStart;
};

namespace {

std::vector<WeightedValue> settle(const WeightedSum &Sum,
                                  ExpressionTable &Expressions,
                                  ModuleDescription &Module) {
  // Different expressions often come to the same value.
  WeightedSum OfValues;
  for (auto [Id, Weight] : Sum.Parts)
    OfValues.add(WeightedSum(Expressions.settle(Id, Module)), Weight);
  std::vector<WeightedValue> Result;
  for (auto [Value, Weight] : OfValues.Parts)
    if (std::int64_t Fixed = std::llround(Weight * WeightedValue::One);
        Value != ZeroValue && Fixed != 0)
      Result.push_back({Value, Fixed});
  return Result;
}

/// Leaves one share for each origin.
void joinShares(std::vector<InstructionShare> &Shares) {
  std::ranges::sort(Shares, {}, [](const InstructionShare &Share) {
    return std::tie(Share.From.Holder, Share.From.Written);
  });
  std::size_t Kept = 0;
  for (const InstructionShare &Share : Shares) {
    if (Kept != 0 && Shares[Kept - 1].From == Share.From)
      Shares[Kept - 1].Quarters += Share.Quarters;
    else
      Shares[Kept++] = Share;
  }
  Shares.resize(Kept);
}

} // namespace

void CostRecord::addSourceFunction(const Function &F) {
  if (const DISubprogram *Source = F.getSubprogram())
    SourceNames[Source] = Strings.save(F.getName());
}

void CostRecord::beginFunction(const Function &F) {
  const DISubprogram *Source = F.getSubprogram();
  Holders.push_back({Source ? "" : Strings.save(F.getName()), Source});
}

void CostRecord::beginStretch(WeightedSum Executions) {
  assert(!Holders.empty() && "a function has begun");
  Stretches.push_back(
      {static_cast<unsigned>(Holders.size() - 1), std::move(Executions), {}});
}

void CostRecord::addInstructions(const DILocation *Where, unsigned Quarters) {
  if (Quarters == 0)
    return;
  auto OnSameLine = [&](const DILocation *Other) {
    return Where == Other ||
           (Where && Other && Where->getLine() == Other->getLine() &&
            Where->getRawScope() == Other->getRawScope() &&
            Where->getRawInlinedAt() == Other->getRawInlinedAt());
  };
  SmallVectorImpl<Share> &Shares = Stretches.back().Shares;
  if (Shares.empty() || !OnSameLine(Shares.back().Where))
    Shares.push_back({Where});
  Shares.back().Quarters += Quarters;
}

void CostRecord::addCall(const DILocation *Where, OutgoingCall Call) {
  assert(!Holders.empty() && "a function has begun");
  Call.Callee = Strings.save(Call.Callee);
  Calls.push_back({static_cast<unsigned>(Holders.size() - 1), Where, Call});
}

void CostRecord::describe(Instrumentation &Work,
                          ModuleDescription &Module) const {
  Origins Sources(*this, Work, Module);
  CostDescription Costs;
  Costs.IsEstimate = !Work.Wanted.RunsBackEnd;

  // Stretches that run equally often become one.
  std::map<std::vector<WeightedValue>, std::size_t> IndexOf;
  for (const PendingStretch &Code : Stretches) {
    if (Code.Shares.empty())
      continue;
    std::vector Executions = settle(Code.Executions, Work.Expressions, Module);
    if (Executions.empty())
      continue;
    auto [Same, IsNew] =
        IndexOf.try_emplace(Executions, Costs.Stretches.size());
    if (IsNew)
      Costs.Stretches.push_back({std::move(Executions), {}});
    for (auto [Where, Quarters] : Code.Shares)
      if (std::optional From = Sources.find(Where, Holders[Code.Holder]))
        Costs.Stretches[Same->second].Shares.push_back({*From, Quarters});
  }
  for (Stretch &Code : Costs.Stretches)
    joinShares(Code.Shares);

  for (auto [In, Where, Call] : Calls) {
    std::optional From = Sources.find(Where, Holders[In]);
    if (!From || Sources.isCountedHere(Call.Callee))
      continue;
    Call.From = *From;
    Call.Count = Work.Expressions.settle(Call.Count, Module);
    if (Call.Kind == SizeKind::Summed)
      Call.Size = Work.Expressions.settle(Call.Size, Module);
    Costs.Calls.push_back(Call);
  }
  Module.Parts[PartKind::Costs] = encodeCosts(Costs);
}

} // namespace profcc
