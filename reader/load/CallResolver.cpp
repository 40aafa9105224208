#include "reader/load/CallResolver.h"

using namespace llvm;

namespace profcc {
namespace {

/// The functions that any module can call: of each name, the busiest.
class Globals {
public:
  explicit Globals(const Model &M) {
    for (const Function &F : M.Functions) {
      if (F.IsLocal)
        continue;
      FunctionId &Best = ByName.try_emplace(F.Name, M.idOf(F)).first->second;
      if (F.Entries > M.Functions[Best].Entries)
        Best = M.idOf(F);
    }
  }

  FunctionId find(StringRef Name) {
    if (Name.empty())
      return NoFunction;
    auto [Entry, IsNew] = Answers.try_emplace(Name.data());
    if (IsNew)
      Entry->second = ByName.contains(Name) ? ByName[Name] : findAliased(Name);
    return Entry->second;
  }

private:
  /// Clang often makes the constructor or destructor of a complete object (C1,
  /// D1) an alias of that of a base (C2, D2), and only the latter has a body.
  FunctionId findAliased(StringRef Name) const {
    if (!Name.starts_with("_Z"))
      return NoFunction;
    for (StringRef Complete : {"C1", "D1"}) {
      for (std::size_t At = Name.find(Complete); At != StringRef::npos;
           At = Name.find(Complete, At + 1)) {
        std::string Base = Name.str();
        Base[At + 1] = '2';
        if (auto Found = ByName.find(Base); Found != ByName.end())
          return Found->second;
      }
    }
    return NoFunction;
  }

  DenseMap<StringRef, FunctionId> ByName;
  DenseMap<const char *, FunctionId> Answers;
};

/// Adds to the first entry of a site where it can, as it nearly always can.
void record(Function &Caller, std::uint32_t Site, FunctionId Target,
            std::uint64_t Count) {
  Call First = Caller.Calls[Site];
  if (First.Target != Target && First.Count) {
    if (Count)
      Caller.Calls.push_back({First.Where, First.Callee, Target, Site, Count});
    return;
  }
  Caller.Calls[Site].Target = Target;
  Caller.Calls[Site].Count = SaturatingAdd(First.Count, Count);
}

/// Adds an entry for some of the calls that an indirect call site made.
void recordIndirect(Function &Caller, std::uint32_t Site, StringRef Callee,
                    FunctionId Target, std::uint64_t Count) {
  // The entries of the described calls come first, until they are merged.
  if (Site >= Caller.Calls.size() || !Caller.Calls[Site].Callee.empty() ||
      Callee.empty())
    return;
  Call Added = Caller.Calls[Site];
  Added.Callee = Callee;
  Added.Target = Target;
  Added.Count = Count;
  Added.Indirect = true;
  Caller.Calls.push_back(Added);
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
    auto Listed = MutableArrayRef(F.Calls).slice(First, Kept - First);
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
void mergeCalls(std::vector<Call> &Calls) {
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

} // namespace

Error CallResolver::beginModule(const ModuleDescription &Described,
                                const ModuleCounts &Counts,
                                const ModuleContext &Module) {
  Expected<CallSitesPart> Part = decodeCallSites(Described);
  if (!Part)
    return Part.takeError();
  Detailed =
      Described.Parts.contains(PartKind::CallSites) ? &Described : nullptr;
  addCountedTargets(*Part, Counts, Counted);
  addRecordedSizes(*Part, Counts, Sizes);
  for (const KnownTarget &Known : Part->Known)
    if (std::uint64_t Count = Module.Values[Known.Count].Count)
      KnownTargets.push_back(
          {Known.Site, Module.Keep(Known.Callee).data(), Count});
  return Error::success();
}

void CallResolver::add(FunctionId Id, const FunctionDescription &Copy,
                       const ModuleContext &Module) {
  auto CountOf = [&](std::uint32_t Piece) {
    return Module.Values[Copy.Pieces[Piece].Count].Count;
  };
  const char *Name = Module.Keep(Copy.Name).data();
  Definition This{Id, (Copy.Traits & FunctionDescription::Local) != 0,
                  CountOf(0)};
  if (Name && (This.IsLocal || This.Entries))
    InModule[Name] = This;
  if (Name && !This.IsLocal && This.Entries > InImage.lookup(Name).Entries)
    InImage[Name] = This;

  for (auto [Site, C] : enumerate(Copy.Calls))
    ModuleCalls.push_back({Id, static_cast<std::uint32_t>(Site),
                           Module.Keep(C.Callee).data(), CountOf(C.Piece)});

  if (Detailed) {
    std::uint64_t Hash = functionHash(
        Copy.Name, Detailed->Files[Copy.Where.File].Path, Copy.Shape);
    if (FunctionId &Known = ByHash.try_emplace(Hash, Id).first->second;
        Known != Id)
      Known = NoFunction;
  } else if (This.Entries || any_of(Copy.Calls, [&](const CallDescription &C) {
               return CountOf(C.Piece) != 0;
             })) {
    WithoutDetail.insert(Id);
  }
}

void CallResolver::endModule() {
  for (auto [Site, Callee, Count] : std::exchange(KnownTargets, {}))
    if (FunctionId Caller = withHash(Site.Caller); Caller != NoFunction)
      ModuleCalls.push_back(
          {Caller, Site.Call, Callee, Count, NoFunction, /*Indirect=*/true});
  for (Made &C : ModuleCalls) {
    Definition Found = InModule.lookup(C.Callee);
    C.Target = Found.Id;
    if (C.Count || Found.IsLocal)
      (Found.Id == NoFunction ? ImageCalls : AllCalls).push_back(C);
  }
  ModuleCalls.clear();
  InModule.clear();
}

void CallResolver::endImage() {
  for (Made &C : ImageCalls) {
    C.Target = InImage.lookup(C.Callee).Id;
    AllCalls.push_back(C);
  }
  ImageCalls.clear();
  InImage.clear();
}

void CallResolver::finish(Model &M, ArrayRef<FunctionId> NewIds) {
  auto Renumbered = [&](FunctionId Id) {
    return Id == NoFunction ? NoFunction : NewIds[Id];
  };
  for (FunctionId Id : WithoutDetail)
    M.Functions[NewIds[Id]].HasDetail = false;
  M.Sizes = std::move(Sizes);

  for (const Made &C : AllCalls) {
    Function &Caller = M.Functions[NewIds[C.Caller]];
    if (C.Indirect)
      recordIndirect(Caller, C.Site, C.Callee, Renumbered(C.Target), C.Count);
    else
      record(Caller, C.Site, Renumbered(C.Target), C.Count);
  }
  for (auto [Site, Hash, Count] : Counted.Targets) {
    FunctionId Caller = Renumbered(withHash(Site.Caller));
    FunctionId Target = Renumbered(withHash(Hash));
    if (Caller != NoFunction && Target != NoFunction)
      recordIndirect(M.Functions[Caller], Site.Call, M.Functions[Target].Name,
                     Target, Count);
  }
  DenseSet<std::pair<FunctionId, std::uint32_t>> LowSites;
  for (IndirectSite Site : Counted.LowSites)
    if (FunctionId Caller = withHash(Site.Caller); Caller != NoFunction)
      LowSites.insert({NewIds[Caller], Site.Call});

  Globals Everywhere(M);
  for (Function &F : M.Functions) {
    for (Call &C : F.Calls) {
      if (C.Target == NoFunction)
        C.Target = Everywhere.find(C.Callee);
      // The optimiser may have known the target by an alias.
      if (C.Indirect && C.Target != NoFunction)
        C.Callee = M.Functions[C.Target].Name;
    }
    mergeCalls(F.Calls);
    settleIndirectCalls(M, F, [&](std::uint32_t Site) {
      return LowSites.contains({M.idOf(F), Site});
    });
    if (F.RanOnly)
      for (Call &C : F.Calls)
        C.Count = C.Count != 0;
  }
}

} // namespace profcc
