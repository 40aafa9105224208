#include "reader/load/Variants.h"

#include "reader/tasks/Parallel.h"

#include "llvm/Support/Alignment.h"

#include <sys/mman.h>

using namespace llvm;

namespace profcc {

std::uint32_t VariantTable::numberOf(const Variant &Wanted) {
  std::uint32_t Symbol = SymbolTable::idOf(Wanted.Name);
  if (Symbol >= FirstOfSymbol.size())
    FirstOfSymbol.resize(2 * Symbol + 1, None);
  std::uint32_t &First = FirstOfSymbol[Symbol];
  if (First == None)
    return First = Variants.size();
  if (Variants[First].key() == Wanted.key())
    return First;
  return Others.try_emplace(Wanted.key(), Variants.size()).first->second;
}

Error VariantTable::add(LoadedModule &Module, const ModuleSummary &Summary,
                        ArrayRef<StringRef> Names) {
  ArrayRef<FileDescription> Described = Summary.Solved.description().Files;
  for (const FileDescription &File : Described)
    Module.Files.push_back(Files.add(File, Described.front()));

  // Until makeFunctions, a copy has its variant in the place of its function.
  Module.Copies.reserve(Summary.Identities.size());
  for (auto [Identity, Name] : zip_first(Summary.Identities, Names)) {
    Variant Mine{Identity, false, true, Name, {}};
    Mine.Position.Where = Module.inModel(Mine.Position.Where);
    std::uint32_t Number = numberOf(Mine);
    bool IsFirst = Number == Variants.size();
    Variant &Known = IsFirst ? Variants.emplace_back(Mine) : Variants[Number];
    if (std::tie(Known.Lengths, Known.Blocks, Known.Sites) !=
            std::tie(Mine.Lengths, Mine.Blocks, Mine.Sites) &&
        !Known.isUnused())
      return createStringError("function '" + Name +
                               "' differs from a copy of the same shape");
    Known.IsLocal &= (Mine.Traits & FunctionDescription::Local) != 0;
    Known.HasFlags |= Module.Counts->CounterWidth == 1;
    Module.Copies.push_back({.Function = Number,
                             .Traits = Mine.Traits,
                             .NeedsGraph = Mine.NeedsGraph,
                             .IsFirst = IsFirst});
  }

  for (auto [Copy, File, HasLines] : Summary.Visits)
    if (Module.Copies[Copy].IsFirst)
      Visits.push_back(
          {Module.Copies[Copy].Function, Module.Files[File], HasLines});
  for (auto [Hash, Copy] : zip(Summary.FunctionHashes, Module.Copies))
    if (!(Copy.Traits & FunctionDescription::Unused))
      Hashes.emplace_back(Hash, &Copy);
  return Error::success();
}

/// Returns the variants of each file.
std::vector<std::vector<std::uint32_t>>
VariantTable::sortByPosition(ArrayRef<std::uint32_t> NewFiles) {
  std::vector<std::vector<std::uint32_t>> ByFile(NewFiles.size());
  for (auto [Number, Each] : enumerate(Variants)) {
    std::uint32_t &File = Each.Position.Where.File;
    File = NewFiles[File];
    ByFile[File].push_back(Number);
    if (!Each.isUnused())
      (Each.HasFlags ? HasFlags : HasCounts) = true;
  }
  // A template has thousands of instances at one position, with long names.
  auto Precedes = [&](std::uint32_t Left, std::uint32_t Right) {
    const Variant &A = Variants[Left], &B = Variants[Right];
    if (auto Order =
            std::tie(A.Position, A.Origin) <=> std::tie(B.Position, B.Origin);
        Order != 0)
      return Order < 0;
    if (A.Name.data() != B.Name.data())
      return A.Name < B.Name;
    return std::tie(A.Shape, A.SourceHash) < std::tie(B.Shape, B.SourceHash);
  };
  inParallel(ByFile.size(), [&](std::size_t File) {
    if (!std::ranges::is_sorted(ByFile[File], Precedes))
      std::ranges::sort(ByFile[File], Precedes);
  });
  return ByFile;
}

void VariantTable::addFunctions(ArrayRef<std::uint32_t> OnOneLine, Model &M) {
  Structure &Source = *M.Source;
  // A function that one file leaves unused may have code from another: as any
  // instance or form, or just on its line if there was no syntax tree.
  auto HasCode = [&](const Variant &Unused) {
    return any_of(OnOneLine, [&](std::uint32_t Number) {
      const Variant &V = Variants[Number];
      return !V.isUnused() && (V.Origin == FunctionOrigin::Unknown ||
                               (V.Origin == FunctionOrigin::Written &&
                                V.Position == Unused.Position));
    });
  };
  // The name of an unused function says little: a lambda's can differ from file
  // to file. Without a syntax tree, nothing says that two functions are one.
  auto AreOne = [&](const Variant &A, const Variant &B) {
    return !Source.Options.KeepVariants && A.Origin == B.Origin &&
           A.Origin != FunctionOrigin::Unknown && A.Position == B.Position &&
           (A.Name.data() == B.Name.data() || A.isUnused());
  };

  const Variant *First = nullptr;
  std::uint32_t Sites = 0;
  for (std::uint32_t Number : OnOneLine) {
    Variant &V = Variants[Number];
    if (V.isUnused() && (Source.Options.KeepVariants || HasCode(V)))
      continue;
    if (!First || !AreOne(*First, V)) {
      First = &V;
      Sites = 0;
      Function &F = M.Functions.emplace_back();
      F.Name = V.Name;
      F.Where = V.Position.Where;
      F.Column = V.Position.Column;
      F.Ordinal = V.Position.Ordinal;
      F.Origin = V.Origin;
      F.Shape = V.Shape;
      F.IsLocal = true;
    }
    Function &F = M.Functions.back();
    F.IsLocal &= V.IsLocal;
    // In a profile of flags, a function that has no code is no exception.
    F.RanOnly |= V.isUnused() ? HasFlags && !HasCounts : V.HasFlags;
    V.Place = {M.idOf(F), Source.BlockCount, Sites};
    Source.BlockCount += std::max(V.Blocks, 1U);
    Sites += V.Sites;
  }
}

void VariantTable::renumberModules(ArrayRef<std::uint32_t> NewFiles, Model &M) {
  Structure &Source = *M.Source;
  inParallel(Source.Modules.size(), [&](std::size_t Index) {
    LoadedModule &Module = Source.Modules[Index];
    for (std::uint32_t &File : Module.Files)
      File = NewFiles[File];
    for (FunctionCopy &Copy : Module.Copies) {
      const FunctionCopy &Place = Variants[Copy.Function].Place;
      Copy.Function = Place.Function;
      Copy.FirstBlock = Place.FirstBlock;
      Copy.FirstSite = Place.FirstSite;
    }
  });
  for (auto [Hash, Copy] : Hashes)
    if (const FunctionCopy *&Known =
            Source.ByHash.try_emplace(Hash, Copy).first->second;
        Known && Known->FirstBlock != Copy->FirstBlock)
      Known = nullptr;
  for (auto [Number, File, HasLines] : Visits)
    if (FunctionId Id = Variants[Number].Place.Function;
        Id != NoFunction && M.Functions[Id].Where.File != NewFiles[File])
      M.Visits.push_back({Id, NewFiles[File], HasLines});
  std::ranges::sort(M.Visits);
  M.Visits.erase(unique(M.Visits), M.Visits.end());
}

void VariantTable::makeFunctions(Model &M) {
  std::vector<std::uint32_t> NewFiles = Files.finish(M.Files);
  M.Functions.reserve(Variants.size());
  // Every pass goes through these, and huge pages spare it most page faults.
  constexpr std::uintptr_t HugePage = 2 << 20;
  if (std::size_t Size = Variants.size() * sizeof(Function);
      Size > 2 * HugePage)
    madvise(reinterpret_cast<void *>(
                alignAddr(M.Functions.data(), Align(HugePage))),
            Size - HugePage, MADV_HUGEPAGE);
  for (ArrayRef<std::uint32_t> Rest : sortByPosition(NewFiles)) {
    while (!Rest.empty()) {
      SourceLine Where = Variants[Rest.front()].Position.Where;
      ArrayRef<std::uint32_t> OnOneLine =
          Rest.take_while([&](std::uint32_t Number) {
            return Variants[Number].Position.Where == Where;
          });
      addFunctions(OnOneLine, M);
      Rest = Rest.drop_front(OnOneLine.size());
    }
  }
  renumberModules(NewFiles, M);
}

} // namespace profcc
