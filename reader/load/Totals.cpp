// Adds up the tallies of the copies of each function.

#include "reader/load/Passes.h"
#include "reader/load/SolvedModule.h"
#include "reader/load/Values.h"
#include "reader/tasks/Parallel.h"

#include <cmath>

using namespace llvm;

namespace profcc {
namespace {

void clearCounts(Function &F) {
  static_cast<Body &>(F) = {};
  static_cast<Amounts &>(F) = {};
  F.HasBody = F.LowerBound = F.Approximate = false;
  F.HasDetail = true;
  F.Entries = F.MostRuns = F.BlocksRun = 0;
  F.Calls.clear();
  F.UncountedCalls.clear();
}

/// A program may bring its own malloc, which then has a cost and needs no
/// price. Returns the symbols that other modules can call and that count when
/// they do.
BitVector findCountedSymbols(const Model &M) {
  BitVector Counted(M.Source->Symbols.size());
  constexpr unsigned NotCallable = FunctionDescription::Local |
                                   FunctionDescription::Borrowed |
                                   FunctionDescription::Unused;
  for (const LoadedModule &Module : M.Source->Modules)
    for (const FunctionCopy &Copy : Module.Copies)
      if (!(Copy.Traits & NotCallable))
        Counted.set(SymbolTable::idOf(M.Functions[Copy.Function].Name));
  // A callee may be another name of a counted function.
  for (const Function &F : M.Functions)
    for (const Call &Site : F.Calls)
      if (Site.Target != NoFunction &&
          !Counted[SymbolTable::idOf(Site.Callee)] &&
          Counted[SymbolTable::idOf(M.Functions[Site.Target].Name)])
        Counted.set(SymbolTable::idOf(Site.Callee));
  return Counted;
}

void addUncountedCall(Function &F, UncountedCall Call) {
  auto KeyOf = [](const UncountedCall &C) {
    return std::pair(C.Where, C.Callee);
  };
  auto *Same =
      std::ranges::lower_bound(F.UncountedCalls, KeyOf(Call), {}, KeyOf);
  if (Same == F.UncountedCalls.end() || KeyOf(*Same) != KeyOf(Call)) {
    F.UncountedCalls.insert(Same, Call);
    return;
  }
  for (auto Field : {&UncountedCall::Count, &UncountedCall::Bytes,
                     &UncountedCall::UnknownSizes, &UncountedCall::Price})
    (*Same).*Field = SaturatingAdd((*Same).*Field, Call.*Field);
}

void addPrices(Model &M) {
  BitVector Counted;
  for (const LoadedModule &Module : M.Source->Modules) {
    for (auto [Copy, Call] : Module.Tallies.UncountedCalls) {
      if (Counted.empty())
        Counted = findCountedSymbols(M);
      Function &F = M.Functions[Module.Copies[Copy].Function];
      if (F.RanOnly || Counted[SymbolTable::idOf(Call.Callee)])
        continue;
      Call.Where = Call.Where.Line ? Module.inModel(Call.Where) : F.Where;
      F.Cost = SaturatingAdd(F.Cost, Call.Price);
      addUncountedCall(F, Call);
    }
  }
}

/// Instructions come in fractions, and each line is rounded once.
void addInstructions(Model &M) {
  auto Add = [&](FunctionId Id, std::uint64_t Instructions) {
    if (Function &F = M.Functions[Id]; !F.RanOnly)
      addAmounts(F, {.Instructions = Instructions, .Cost = Instructions});
  };
  std::vector<std::pair<std::pair<FunctionId, SourceLine>, float>> Fractions;
  for (const LoadedModule &Module : M.Source->Modules) {
    for (const CopyTally &Tally : Module.Tallies.Copies)
      Add(Module.Copies[Tally.Copy].Function, Tally.Instructions);
    for (auto [Copy, Where, Part] : Module.Tallies.Fractions)
      Fractions.push_back(
          {{Module.Copies[Copy].Function, Module.inModel(Where)}, Part});
  }
  std::ranges::sort(Fractions, less_first());
  for (auto Next = Fractions.begin(); Next != Fractions.end();) {
    auto Line = Next->first;
    double Sum = 0;
    for (; Next != Fractions.end() && Next->first == Line; ++Next)
      Sum += Next->second;
    Add(Line.first, std::lround(Sum));
  }
}

} // namespace

std::vector<std::uint8_t> sumCopies(Model &M) {
  inParallelRuns(M.Functions.size(),
                 [&](std::size_t Id) { clearCounts(M.Functions[Id]); });
  M.Source->LineAmounts.clear();
  std::vector<std::uint8_t> Doubts(M.Functions.size());
  BitVector BlocksRun(M.Source->BlockCount);
  for (LoadedModule &Module : M.Source->Modules) {
    for (FunctionCopy &Copy : Module.Copies)
      Copy.Ran = false;
    std::uint32_t NextBlock = 0;
    for (const CopyTally &Tally : Module.Tallies.Copies) {
      FunctionCopy &Copy = Module.Copies[Tally.Copy];
      Function &F = M.Functions[Copy.Function];
      Copy.Ran = true;
      F.HasDetail &= Module.Tallies.HasDetail || !Tally.MostRuns;
      F.Entries = F.sum(F.Entries, Tally.Entries);
      F.Work = F.weight(SaturatingAdd(F.Work, Tally.Work));
      bool Overflowed = false;
      F.MostRuns = SaturatingAdd(F.MostRuns, Tally.MostRuns, &Overflowed);
      Doubts[Copy.Function] |= Tally.Doubts | (Overflowed ? Saturated : 0);

      for (std::uint32_t Block = 0; Tally.MostRuns && Block < Tally.Blocks;
           ++Block) {
        if (Module.Tallies.BlocksRun[NextBlock++] &&
            !BlocksRun[Copy.FirstBlock + Block]) {
          BlocksRun.set(Copy.FirstBlock + Block);
          ++F.BlocksRun;
        }
      }
    }
  }
  return Doubts;
}

void addCosts(Model &M) {
  bool SomeHaveCosts = false, SomeLackCosts = false, SomeAreEstimated = false;
  for (const LoadedModule &Module : M.Source->Modules) {
    M.Targets.insert(Module.Tallies.Target);
    SomeHaveCosts |= Module.Tallies.HasCosts;
    SomeAreEstimated |= Module.Tallies.CostsAreEstimated;
    SomeLackCosts |= !Module.Tallies.HasCosts &&
                     Module.Counts->CounterWidth != 1 &&
                     !copiesWithCode(Module).empty();
  }
  // A cost for only some of the code would rank the rest as free.
  M.HasCosts = SomeHaveCosts && !SomeLackCosts;
  M.CostsAreEstimated = M.HasCosts && SomeAreEstimated;
  if (!M.HasCosts)
    return;
  addInstructions(M);
  addPrices(M);
}

} // namespace profcc
