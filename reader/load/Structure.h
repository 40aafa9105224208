// What ties a model to the modules that it was loaded from.
//
// An inline function is described by every module that uses it. Each of those
// descriptions is a *copy*. Copies with the same graph make a *variant*, and
// their counts add up index by index. The variants of one function, as from -O0
// and -O2, make one Function of the model, which has a graph for each.

#ifndef PROFCC_READER_LOAD_STRUCTURE_H
#define PROFCC_READER_LOAD_STRUCTURE_H

#include "reader/load/Load.h"
#include "reader/load/Tallies.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/StringSaver.h"

#include <mutex>

namespace profcc {

/// Stores each linkage name once, and numbers it.
class SymbolTable {
public:
  static std::uint32_t hashOf(llvm::StringRef Name) {
    return llvm::StringMapImpl::hash(Name);
  }

  /// Returns the stored copy, which is the only kind of name that idOf takes.
  llvm::StringRef add(llvm::StringRef Name, std::uint32_t Hash) {
    return Names.try_emplace_with_hash(Name, Hash, Names.size()).first->first();
  }
  static std::uint32_t idOf(llvm::StringRef Stored) {
    return llvm::StringMapEntry<std::uint32_t>::GetStringMapEntryFromKeyData(
               Stored.data())
        .second;
  }
  std::optional<std::uint32_t> find(llvm::StringRef Name) const {
    auto Found = Names.find(Name);
    return Found == Names.end() ? std::nullopt : std::optional(Found->second);
  }
  std::size_t size() const { return Names.size(); }

private:
  llvm::StringMap<std::uint32_t, llvm::BumpPtrAllocator> Names;
};

/// One module's description of one function.
struct FunctionCopy {
  /// NoFunction if it is unused here, and another module has code for it.
  FunctionId Function = NoFunction;
  /// Its blocks are numbered from here, among those of all variants. So this
  /// also names its variant.
  std::uint32_t FirstBlock = 0;
  std::uint32_t FirstSite = 0; ///< Its first call, among those of the function.
  std::uint8_t Traits = 0;     ///< Those of its FunctionDescription.
  /// Some of its lines or branches are known only from its graph.
  bool NeedsGraph = false;
  bool IsFirst = false; ///< Of the copies of its variant.
  bool Ran = false;     ///< It has something to add to the function.
};

struct LoadedModule {
  const Build *Image = nullptr;
  const ModuleCounts *Counts = nullptr;
  std::vector<std::uint32_t> Files; ///< The model's index for each of its own.
  std::vector<FunctionCopy> Copies; ///< In the order of its description.
  ModuleTallies
      Tallies; ///< Empty once the model is loaded, unless it WillReload.

  SourceLine inModel(SourceLine Where) const {
    return {Files[Where.File], Where.Line};
  }
};

/// What the calls through pointers of a model may have reached.
struct PointerFacts {
  struct OfFunction {
    std::uint8_t Use = 0; ///< Of AddressUse, in all modules together.
    TypeHash Type = UnknownType;
  };

  /// If not, a module is too old to say what it does with addresses.
  bool AreComplete = true;
  /// Some function that is not known is left for the system to call.
  bool RegistersUnknown = false;
  std::vector<OfFunction> Functions; ///< By FunctionId.
  /// By the caller and Call::Site.
  llvm::DenseMap<std::pair<FunctionId, std::uint32_t>, TypeHash> CallTypes;
};

struct Structure {
  Profile Counts;
  LoadOptions Options;               ///< Without the locator.
  std::vector<LoadedModule> Modules; ///< Those of Counts, build after build.
  std::uint32_t BlockCount = 0;      ///< Of all variants.
  SymbolTable Symbols;
  /// By functionHash, the functions that were built with --prof-detail. Null
  /// where two have one hash.
  llvm::DenseMap<std::uint64_t, const FunctionCopy *> ByHash;

  PointerFacts Pointers;

  /// What addToLine was given.
  llvm::DenseMap<FunctionId, List<std::pair<SourceLine, Amounts>>> LineAmounts;

  /// Stores a text of a body once. Any thread may call this.
  llvm::StringRef keep(llvm::StringRef Text) {
    std::lock_guard Held(TextsLock);
    return Texts.save(Text);
  }

private:
  std::mutex TextsLock;
  llvm::BumpPtrAllocator TextMemory;
  llvm::UniqueStringSaver Texts{TextMemory};
};

} // namespace profcc

#endif
