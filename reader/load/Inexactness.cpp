#include "reader/load/Inexactness.h"

#include "reader/model/Loops.h"
#include "reader/names/Names.h"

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

bool hasNote(const Model &M, ArrayRef<StringRef> Kinds) {
  return any_of(M.Notes,
                [&](const Note &N) { return is_contained(Kinds, N.Kind); });
}

/// If not, a thread may have stopped after it counted a call and before the
/// callee counted its entry.
bool allRunsEndedWell(const Model &M) {
  return !hasNote(M, {"running", "snapshot", "unfinished", "exit-in-handler",
                      "exit-beside-threads", "lost", "wrapped"});
}

/// A loop that is cut short can lose no more iterations than it runs at a time.
bool hasLongLoop(const Function &F) {
  constexpr std::uint64_t Long = 1000;
  return any_of(findLoops(F), [](const Loop &L) {
    return L.Iterations / std::max<std::uint64_t>(L.Entries, 1) >= Long;
  });
}

/// The profile does not say where a thread was stopped. These are the functions
/// in which that could have lost many counts: those with a long loop that
/// counts in a register, and those that were inlined into such a loop.
std::vector<bool> findLongDelays(const Model &M, ArrayRef<Evidence> Found) {
  std::vector<bool> Affected(M.Functions.size());
  std::vector<FunctionId> Pending;
  auto Add = [&](FunctionId Id) {
    if (!Affected[Id])
      Pending.push_back(Id);
    Affected[Id] = true;
  };
  for (auto [Id, F] : enumerate(M.Functions))
    if (Found[Id].Delayed && hasLongLoop(F))
      Add(Id);
  while (!Pending.empty()) {
    const Function &Caller = M.Functions[Pending.back()];
    Pending.pop_back();
    for (const Call &C : Caller.Calls)
      if (C.Count && C.Target != NoFunction && Found[C.Target].Delayed)
        Add(C.Target);
  }
  return Affected;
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

/// Without a qualifier, it only adds the note.
void qualify(Model &M, bool Function::*Qualifier, StringRef Kind,
             StringRef Cause, function_ref<bool(FunctionId)> Applies) {
  std::vector<const Function *> Affected;
  for (Function &F : M.Functions) {
    if (Applies(M.idOf(F))) {
      if (Qualifier)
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

  bool HasWrapped = hasNote(M, {"wrapped"});
  bool LacksFlags = hasNote(M, {"earlier-flags"});
  std::vector<bool> LongDelays = findLongDelays(M, Found);

  qualify(M, &Function::Approximate, "approximate",
          "counts are approximate where a thread may have been cut off",
          [&](FunctionId Id) {
            return (Found[Id].Negative && !HasWrapped) || LongDelays[Id];
          });
  // The profile's own notes give these two causes. Neither says which counter
  // or flag is wrong.
  for (auto [Id, F] : enumerate(M.Functions)) {
    F.Approximate |=
        HasWrapped && !F.RanOnly && (F.ran() || Found[Id].Negative);
    F.LowerBound |= LacksFlags && F.RanOnly;
  }
  qualify(M, &Function::LowerBound, "saturated",
          "counts are lower bounds where they outgrew 64 bits",
          [&](FunctionId Id) { return Found[Id].Saturated; });
  qualify(M, &Function::LowerBound, "incomplete",
          "counts are lower bounds where an edge could not be counted",
          [&](FunctionId Id) { return Found[Id].Incomplete; });
  qualify(M, nullptr, "omitted-operand",
          "the last operand of && or || is no branch where it is a recursive "
          "tail call",
          [&](FunctionId Id) { return Found[Id].OmitsOperand; });
  qualify(
      M, nullptr, "no-source",
      "lines and branches are the compiler's and not the source's where code "
      "was built from bitcode, with clang's own coverage or by profcc 0.1",
      [&](FunctionId Id) {
        return M.Functions[Id].Origin == FunctionOrigin::Unknown;
      });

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
