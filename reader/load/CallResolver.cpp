// Finds the functions that each call reaches.
//
// For a direct call, a description has only the callee's name, so this retraces
// what the linkers did: it looks in the caller's module, then in its image,
// then in the whole profile. Where several functions have the name, the counts
// show which of them was chosen: if a weak `init` in a.c was never entered and
// the one in b.c was, the calls of `init` went to b.c.
//
// For an indirect call, --prof-detail counts each target under a hash. A site
// gets one Call for each target, and one without a callee for what is left.

#include "reader/load/Passes.h"
#include "reader/names/Names.h"
#include "reader/tasks/Parallel.h"

#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace profcc {
namespace {

/// Adds to the first entry of a site where it can, as it nearly always can.
void record(Function &Caller, const Call &Made) {
  Call &First = Caller.Calls[Made.Site];
  if (First.Count == 0)
    First = Made;
  else if (First.Target == Made.Target)
    First.Count = SaturatingAdd(First.Count, Made.Count);
  else if (Made.Count)
    Caller.Calls.push_back(Made);
}

/// Takes the calls of each listed target from its site's entry without a
/// callee, which comes last. If calls are left over, some may belong to a
/// listed target.
void settleIndirectCalls(const Model &M, Function &F,
                         function_ref<bool(std::uint32_t Site)> MayBeLow) {
  std::size_t First = 0, Kept = 0;
  for (Call C : F.Calls) {
    if (F.Calls[First].Site != C.Site)
      First = Kept;
    auto Listed = MutableArrayRef<Call>(F.Calls).slice(First, Kept - First);
    if (C.Callee.empty() && !Listed.empty()) {
      for (const Call &Each : Listed)
        C.Count -= std::min(C.Count, Each.Count);
      if (C.Count == 0)
        continue;
      for (Call &Each : Listed)
        Each.LowerBound = MayBeLow(C.Site) || !F.HasDetail ||
                          Each.Target == NoFunction ||
                          !M.Functions[Each.Target].HasDetail;
    }
    F.Calls[Kept++] = C;
  }
  F.Calls.resize(Kept);
}

/// Leaves one entry for each site and target.
void mergeCalls(List<Call> &Calls) {
  auto Key = [](const Call &C) {
    return std::tuple(C.Site, C.Target, C.Callee.empty(), C.Callee);
  };
  std::ranges::sort(Calls, {}, Key);
  std::size_t Kept = 0;
  for (const Call &C : Calls) {
    if (Kept && Key(Calls[Kept - 1]) == Key(C))
      Calls[Kept - 1].Count = SaturatingAdd(Calls[Kept - 1].Count, C.Count);
    else
      Calls[Kept++] = C;
  }
  Calls.resize(Kept);
}

/// For each symbol, the function of that name that was entered most often.
class Scope {
public:
  explicit Scope(std::size_t Symbols) : Busiest(Symbols) {}

  void offer(StringRef Name, FunctionId Id, std::uint64_t Entries) {
    if (Definition &Known = Busiest[SymbolTable::idOf(Name)];
        Known.Id == NoFunction || Entries > Known.Entries)
      Known = {Id, Entries};
  }
  void forget(StringRef Name) { Busiest[SymbolTable::idOf(Name)] = {}; }
  FunctionId find(std::uint32_t Symbol) const { return Busiest[Symbol].Id; }

private:
  struct [[gnu::packed]] Definition {
    FunctionId Id = NoFunction;
    std::uint64_t Entries = 0;
  };
  std::vector<Definition> Busiest;
};

class CallResolver {
public:
  explicit CallResolver(Model &M)
      : M(M), Source(*M.Source), InProfile(Source.Symbols.size()),
        InImage(Source.Symbols.size()) {}
  void run();

private:
  void makeRoom();
  void addImage(ArrayRef<LoadedModule> Modules);
  void addModule(const LoadedModule &Module);
  void addIndirect(IndirectSite Site, StringRef Callee, FunctionId Target,
                   std::uint64_t Count);
  FunctionId findOutside(StringRef Name, bool WasCalled);
  FunctionId findOldAlias(StringRef Name) const;
  void addPointers(const LoadedModule &Module);

  Model &M;
  Structure &Source;
  Scope InProfile, InImage;
  DenseMap<const char *, FunctionId> OldAliases;
  /// These wait until every site has its first entry.
  std::vector<std::pair<const FunctionCopy *, Call>> Indirect;
  DenseSet<std::pair<FunctionId, std::uint32_t>> LowSites;
};

/// For modules that do not list their aliases. Clang often makes the
/// constructor or destructor of a complete object (C1, D1) an alias of that of
/// a base (C2, D2). The two demangle alike, which `parseC1` and `parseC2` do
/// not.
FunctionId CallResolver::findOldAlias(StringRef Name) const {
  for (StringRef Complete : {"C1", "D1"}) {
    for (std::size_t At = Name.find(Complete); At != StringRef::npos;
         At = Name.find(Complete, At + 1)) {
      std::string Base = Name.str();
      Base[At + 1] = '2';
      if (auto Symbol = Source.Symbols.find(Base);
          Symbol && InProfile.find(*Symbol) != NoFunction &&
          displayName(Base) == displayName(Name))
        return InProfile.find(*Symbol);
    }
  }
  return NoFunction;
}

/// For a name that the caller's module does not settle.
FunctionId CallResolver::findOutside(StringRef Name, bool WasCalled) {
  if (Name.empty())
    return NoFunction;
  std::uint32_t Symbol = SymbolTable::idOf(Name);
  if (WasCalled && InImage.find(Symbol) != NoFunction)
    return InImage.find(Symbol);
  if (InProfile.find(Symbol) != NoFunction || Source.Pointers.AreComplete ||
      !Name.starts_with("_Z"))
    return InProfile.find(Symbol);
  auto [Known, IsNew] = OldAliases.try_emplace(Name.data());
  if (IsNew)
    Known->second = findOldAlias(Name);
  return Known->second;
}

void CallResolver::addIndirect(IndirectSite Site, StringRef Callee,
                               FunctionId Target, std::uint64_t Count) {
  // The optimiser may have known the target by an alias.
  if (const FunctionCopy *Caller = Source.ByHash.lookup(Site.Caller))
    Indirect.push_back(
        {Caller,
         {{},
          Target == NoFunction ? Callee : M.Functions[Target].Name,
          Target,
          Caller->FirstSite + Site.Call,
          Count,
          /*Indirect=*/true}});
}

void CallResolver::addPointers(const LoadedModule &Module) {
  PointerFacts &Pointers = Source.Pointers;
  auto Add = [&](FunctionId Id, AddressTally Used) {
    if (Id == NoFunction)
      return;
    Pointers.Functions[Id].Use |= Used.Use;
    if (Used.Type != UnknownType)
      Pointers.Functions[Id].Type = Used.Type;
  };
  for (AddressTally Used : Module.Tallies.Addresses) {
    const FunctionCopy *Own =
        Used.Name < Module.Copies.size() ? &Module.Copies[Used.Name] : nullptr;
    if (Own)
      Add(Own->Function, Used);
    // The linker may have chosen another module's function of that name.
    if (Used.Use != 0 && !(Own && Own->Traits & FunctionDescription::Local))
      Add(findOutside(Module.Tallies.Names[Used.Name], /*WasCalled=*/true),
          {Used.Name, Used.Use});
  }
  for (auto [Copy, Site, Type] : Module.Tallies.IndirectCalls)
    Pointers.CallTypes[{Module.Copies[Copy].Function,
                        Module.Copies[Copy].FirstSite + Site}] = Type;
}

void CallResolver::addModule(const LoadedModule &Module) {
  const ModuleTallies &Tallies = Module.Tallies;
  std::vector<bool> WasEntered(Module.Copies.size());
  for (const CopyTally &Each : Tallies.Copies)
    WasEntered[Each.Copy] = Each.Entries != 0;
  // A name below the number of copies is that of the copy with this index.
  auto TargetOf = [&](std::size_t Name, bool WasCalled) {
    if (Name < Module.Copies.size() &&
        (Module.Copies[Name].Traits & FunctionDescription::Local ||
         (WasCalled && WasEntered[Name])))
      return Module.Copies[Name].Function;
    return findOutside(Tallies.Names[Name], WasCalled);
  };

  for (const CallTally &Made : Tallies.Calls) {
    const FunctionCopy &Caller = Module.Copies[Made.Copy];
    record(M.Functions[Caller.Function],
           {Module.inModel(Made.Where), Tallies.Names[Made.Callee],
            TargetOf(Made.Callee, Made.Count), Caller.FirstSite + Made.Site,
            Made.Count, /*Indirect=*/false, /*LowerBound=*/false, Made.Block});
  }
  addPointers(Module);
  for (auto [Site, Callee, Count] : Tallies.KnownTargets)
    addIndirect(Site, Tallies.Names[Callee], TargetOf(Callee, true), Count);
  for (auto [Site, Hash, Count] : Tallies.Targets)
    if (const FunctionCopy *Target = Source.ByHash.lookup(Hash))
      addIndirect(Site, "", Target->Function, Count);
  for (IndirectSite Site : Tallies.LowSites)
    if (const FunctionCopy *Caller = Source.ByHash.lookup(Site.Caller))
      LowSites.insert({Caller->Function, Caller->FirstSite + Site.Call});
}

void CallResolver::addImage(ArrayRef<LoadedModule> Modules) {
  auto ForEachEntered = [&](auto Visit) {
    for (const LoadedModule &Module : Modules)
      for (const CopyTally &Each : Module.Tallies.Copies)
        if (const FunctionCopy &Copy = Module.Copies[Each.Copy];
            Each.Entries && !(Copy.Traits & FunctionDescription::Local))
          Visit(Module.Tallies.Names[Each.Copy], Copy.Function, Each.Entries);
  };
  ForEachEntered([&](auto... Entered) { InImage.offer(Entered...); });
  for (const LoadedModule &Module : Modules)
    addModule(Module);
  if (Modules.end() != ArrayRef(Source.Modules).end())
    ForEachEntered([&](StringRef Name, auto...) { InImage.forget(Name); });
}

/// Gives each site its first entry, and fills the scope of the whole profile.
void CallResolver::makeRoom() {
  BitVector HasCode(M.Functions.size());
  for (const LoadedModule &Module : Source.Modules) {
    for (const CallTally &Made : reverse(Module.Tallies.Calls)) {
      const FunctionCopy &Caller = Module.Copies[Made.Copy];
      if (List<Call> &Calls = M.Functions[Caller.Function].Calls;
          Calls.size() <= Caller.FirstSite + Made.Site)
        Calls.resize(Caller.FirstSite + Made.Site + 1);
    }
    for (const FunctionCopy &Copy : Module.Copies)
      if (!(Copy.Traits & FunctionDescription::Unused))
        HasCode.set(Copy.Function);
  }
  for (FunctionId Id : HasCode.set_bits())
    if (const Function &F = M.Functions[Id]; !F.IsLocal)
      InProfile.offer(F.Name, Id, F.Entries);

  Source.Pointers = PointerFacts();
  Source.Pointers.Functions.resize(M.Functions.size());
  for (const LoadedModule &Module : Source.Modules) {
    Source.Pointers.AreComplete &= Module.Tallies.HasLinkage;
    Source.Pointers.RegistersUnknown |= Module.Tallies.RegistersUnknown;
    for (auto [Name, Copy] : Module.Tallies.Aliases) {
      FunctionId Id = Module.Copies[Copy].Function;
      // An alias is often a weak default. A definition of its own overrides it,
      // though the function behind the alias may be the busier.
      InProfile.offer(Module.Tallies.Names[Name], Id, /*Entries=*/0);
    }
  }
}

void CallResolver::run() {
  makeRoom();
  for (ArrayRef<LoadedModule> Rest = Source.Modules; !Rest.empty();) {
    std::size_t Count = Rest.front().Image->Modules.size();
    addImage(Rest.take_front(Count));
    Rest = Rest.drop_front(Count);
  }
  for (auto [Caller, Made] : Indirect) {
    List<Call> &Calls = M.Functions[Caller->Function].Calls;
    if (Made.Site >= Calls.size() || !Calls[Made.Site].Callee.empty() ||
        Made.Callee.empty())
      continue;
    Made.Where = Calls[Made.Site].Where;
    Made.Block = Calls[Made.Site].Block;
    Calls.push_back(Made);
  }
  inParallelRuns(M.Functions.size(), [&](std::size_t Id) {
    Function &F = M.Functions[Id];
    // Most functions have only the first entry of each site.
    if (!F.Calls.empty() && F.Calls.back().Site + 1 != F.Calls.size()) {
      mergeCalls(F.Calls);
      settleIndirectCalls(M, F, [&](std::uint32_t Site) {
        return LowSites.contains({Id, Site});
      });
    }
    for (Call &C : F.Calls)
      C.Count = F.sum(C.Count, 0);
  });
}

} // namespace

void resolveCalls(Model &M) { CallResolver(M).run(); }

} // namespace profcc
