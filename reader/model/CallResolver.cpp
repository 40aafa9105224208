#include "reader/model/CallResolver.h"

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

/// Leaves one entry for each site and target.
void mergeCalls(std::vector<Call> &Calls) {
  auto Key = [](const Call &C) { return std::pair(C.Site, C.Target); };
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

void CallResolver::add(FunctionId Id, const FunctionDescription &Copy,
                       const ModuleContext &Module) {
  auto CountOf = [&](std::uint32_t Piece) {
    return Module.Values[Copy.Pieces[Piece].Count].Count;
  };
  const char *Name = Module.Keep(Copy.Name).data();
  Definition This{Id, (Copy.Flags & FunctionDescription::Local) != 0,
                  CountOf(0)};
  if (Name && (This.IsLocal || This.Entries))
    InModule[Name] = This;
  if (Name && !This.IsLocal && This.Entries > InImage.lookup(Name).Entries)
    InImage[Name] = This;

  for (auto [Site, C] : enumerate(Copy.Calls))
    ModuleCalls.push_back({Id, static_cast<std::uint32_t>(Site),
                           Module.Keep(C.Callee).data(), CountOf(C.Piece)});
}

void CallResolver::endModule() {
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
  for (const Made &C : AllCalls)
    record(M.Functions[NewIds[C.Caller]], C.Site,
           C.Target == NoFunction ? NoFunction : NewIds[C.Target], C.Count);

  Globals Everywhere(M);
  for (Function &F : M.Functions) {
    for (Call &C : F.Calls)
      if (C.Target == NoFunction)
        C.Target = Everywhere.find(C.Callee);
    mergeCalls(F.Calls);
    if (F.RanOnly)
      for (Call &C : F.Calls)
        C.Count = C.Count != 0;
  }
}

} // namespace profcc
