// Finds out which copies are of one function, and makes the functions.

#ifndef PROFCC_READER_LOAD_VARIANTS_H
#define PROFCC_READER_LOAD_VARIANTS_H

#include "reader/load/ModuleSummary.h"
#include "reader/sources/Files.h"

namespace profcc {

/// Numbers files and variants as it meets them, and again in the model's order
/// at the end, so that the order of modules and profiles leaves no trace.
class VariantTable {
public:
  explicit VariantTable(const FileLocator *Locator) : Files(Locator) {}

  /// Sets the module's files and copies. Names are those of the copies, as the
  /// symbol table stores them.
  llvm::Error add(LoadedModule &Module, const ModuleSummary &Summary,
                  llvm::ArrayRef<llvm::StringRef> Names);

  /// Gives the model its files and its functions, without any counts.
  void makeFunctions(Model &M);

private:
  static constexpr std::uint32_t None = UINT32_MAX;

  struct Variant : CopyIdentity {
    bool HasFlags = false;
    bool IsLocal = true;
    llvm::StringRef Name;
    FunctionCopy Place; ///< Where makeFunctions has put it.

    bool isUnused() const { return Traits & FunctionDescription::Unused; }
    auto key() const {
      return std::tuple(
          Name.data(), Position.Where.File, Shape,
          llvm::Make_64(static_cast<unsigned>(Origin) * 2 + isUnused(),
                        SourceHash));
    }
  };

  std::uint32_t numberOf(const Variant &Wanted);
  std::vector<std::vector<std::uint32_t>>
  sortByPosition(llvm::ArrayRef<std::uint32_t> NewFiles);
  void addFunctions(llvm::ArrayRef<std::uint32_t> OnOneLine, Model &M);
  void renumberModules(llvm::ArrayRef<std::uint32_t> NewFiles, Model &M);

  FileTable Files;
  List<Variant> Variants;
  // Nearly every name has one variant, which is found without hashing.
  std::vector<std::uint32_t> FirstOfSymbol;
  llvm::DenseMap<
      std::tuple<const char *, std::uint32_t, std::uint64_t, std::uint64_t>,
      std::uint32_t>
      Others;
  std::vector<Visit> Visits; ///< With variants for visitors.
  std::vector<std::pair<std::uint64_t, const FunctionCopy *>> Hashes;
  bool HasCounts = false, HasFlags = false;
};

} // namespace profcc

#endif
