#include "driver/command/Locations.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;

namespace profcc {
namespace {

/// Under LTO the highest DWARF version of any module would win.
void dropDebugFlags(Module &M) {
  SmallVector<Module::ModuleFlagEntry> Flags;
  M.getModuleFlagsMetadata(Flags);
  M.getOrInsertModuleFlagsMetadata()->clearOperands();
  for (const Module::ModuleFlagEntry &Flag : Flags)
    if (StringRef Key = Flag.Key->getString();
        Key != "Dwarf Version" && Key != "Debug Info Version")
      M.addModuleFlag(Flag.Behavior, Key, Flag.Val);
}

struct DropLocationsPass : PassInfoMixin<DropLocationsPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    // This range skips the units that only track locations.
    if (!M.debug_compile_units().empty() || !StripDebugInfo(M))
      return PreservedAnalyses::all();
    dropDebugFlags(M);
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

} // namespace

void dropLocationsAtEnd(PassBuilder &Builder) {
  Builder.registerOptimizerLastEPCallback(
      [](ModulePassManager &Passes, auto...) {
        Passes.addPass(DropLocationsPass());
      });
}

std::string mapPrefix(StringRef Path, PrefixMappings PrefixMap) {
  SmallString<128> Mapped(Path);
  for (const auto &[From, To] : reverse(PrefixMap))
    if (sys::path::replace_path_prefix(Mapped, From, To))
      break;
  return std::string(Mapped);
}

std::vector<std::string> spellingsOf(ArrayRef<std::string> Paths,
                                     PrefixMappings PrefixMap) {
  std::set<std::string> Spellings;
  auto Add = [&](SmallString<128> Path) {
    Path = mapPrefix(Path, PrefixMap);
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    if (!Path.empty())
      Spellings.emplace(Path.str());
  };
  for (StringRef Given : std::set<StringRef>(Paths.begin(), Paths.end())) {
    SmallString<128> Absolute = Given, Real;
    if (!sys::fs::make_absolute(Absolute))
      Add(Absolute);
    if (!sys::fs::real_path(Given, Real))
      Add(Real);
  }
  return {Spellings.begin(), Spellings.end()};
}

std::function<std::string(StringRef)>
coveragePathMap(PrefixMappings CoverageMap, PrefixMappings DebugMap) {
  std::vector<std::pair<std::string, std::string>> Remaining;
  for (const auto &Mapping : CoverageMap)
    if (!is_contained(DebugMap, Mapping))
      Remaining.emplace_back(mapPrefix(Mapping.first, DebugMap),
                             Mapping.second);
  return [Remaining](StringRef Path) {
    return sys::path::remove_leading_dotslash(mapPrefix(Path, Remaining)).str();
  };
}

} // namespace profcc
