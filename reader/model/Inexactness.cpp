#include "reader/model/Inexactness.h"

#include "reader/model/Names.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace profcc {
namespace {

/// All the functions of one name, of which a linker picks one.
struct Symbol {
  std::uint64_t Entries = 0;
  std::uint64_t DirectCalls = 0; ///< From callers whose counts can be trusted.
  bool Defined = false;
  bool RanOnly = false;
};

/// Indexed by FunctionId. A local function is a symbol of its own.
std::vector<Symbol> findSymbols(const Model &M, ArrayRef<Evidence> Found) {
  std::vector<FunctionId> First(M.Functions.size());
  std::vector<Symbol> Symbols(M.Functions.size());
  DenseMap<StringRef, FunctionId> ByName;
  for (auto [Id, F] : enumerate(M.Functions)) {
    First[Id] = F.IsLocal ? Id : ByName.try_emplace(F.Name, Id).first->second;
    Symbol &S = Symbols[First[Id]];
    S.Entries = SaturatingAdd(S.Entries, F.Entries);
    S.Defined |= Found[Id].Defined;
    S.RanOnly |= F.RanOnly;
  }
  for (auto [Id, F] : enumerate(M.Functions)) {
    if (F.RanOnly || Found[Id].Negative)
      continue;
    for (const Call &C : F.Calls) {
      if (C.Target == NoFunction)
        continue;
      Symbol &S = Symbols[First[C.Target]];
      S.DirectCalls = SaturatingAdd(S.DirectCalls, C.Count);
    }
  }
  for (auto [Id, S] : enumerate(Symbols))
    S = Symbols[First[Id]];
  return Symbols;
}

/// If not, a thread may have stopped after it counted a call and before the
/// callee counted its entry.
bool allRunsEndedWell(const Model &M) {
  return none_of(M.Notes, [](const Note &N) {
    return is_contained({"running", "unfinished", "lost"}, N.Kind);
  });
}

/// As in "a, b, c and 7 more", with the busiest first.
std::string nameAFew(std::vector<const Function *> Functions) {
  constexpr std::size_t Few = 3;
  std::ranges::sort(Functions, {}, [](const Function *F) {
    return std::pair(~F->Entries, F);
  });
  std::vector<std::string> Names;
  for (const Function *F : ArrayRef(Functions).take_front(Few))
    Names.push_back(briefName(F->Name));
  std::string Text = join(Names, ", ");
  if (Functions.size() > Few)
    Text += " and " + utostr(Functions.size() - Few) + " more";
  return Text;
}

void qualify(Model &M, bool Function::*Qualifier, StringRef Kind,
             StringRef Cause, function_ref<bool(FunctionId)> Applies) {
  std::vector<const Function *> Affected;
  for (Function &F : M.Functions) {
    if (Applies(M.idOf(F))) {
      F.*Qualifier = true;
      Affected.push_back(&F);
    }
  }
  if (!Affected.empty())
    M.Notes.push_back({Kind.str(), Cause.str() + ": " + nameAFew(Affected)});
}

} // namespace

void qualifyInexactCounts(Model &M, ArrayRef<Evidence> Found) {
  std::vector<Symbol> Symbols = findSymbols(M, Found);
  bool EndedWell = allRunsEndedWell(M);

  qualify(M, &Function::Approximate, "approximate",
          "counts are approximate where a thread was stopped between two calls",
          [&](FunctionId Id) { return Found[Id].Negative; });
  qualify(M, &Function::LowerBound, "saturated",
          "counts are lower bounds where they outgrew 64 bits",
          [&](FunctionId Id) { return Found[Id].Saturated; });
  qualify(M, &Function::LowerBound, "incomplete",
          "counts are lower bounds where an edge could not be counted",
          [&](FunctionId Id) { return Found[Id].Incomplete; });

  auto InlinedOnly = [&](FunctionId Id) {
    return Found[Id].UsedOutside && !Symbols[Id].Defined;
  };
  qualify(M, &Function::LowerBound, "inlined-only",
          "counts are lower bounds where only a library function's inlined "
          "copies are instrumented",
          InlinedOnly);
  qualify(M, &Function::LowerBound, "uncounted-copy",
          "counts are lower bounds where calls went to a copy that is not "
          "instrumented",
          [&](FunctionId Id) {
            const Symbol &S = Symbols[Id];
            return EndedWell && !M.Functions[Id].IsLocal && !S.RanOnly &&
                   S.DirectCalls > S.Entries && !InlinedOnly(Id);
          });
}

} // namespace profcc
