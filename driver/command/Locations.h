// The instrumenter learns files and lines from the debug locations in a module,
// which profcc has clang track even without -g. The sampler learns them from
// the line tables that are made of those locations.

#ifndef PROFCC_DRIVER_COMMAND_LOCATIONS_H
#define PROFCC_DRIVER_COMMAND_LOCATIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <functional>
#include <string>
#include <vector>

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace profcc {

/// Has the output carry line tables, with the linkage name of each function and
/// of those inlined into it. Fuller debug info stays as it is.
void keepLineTables(llvm::PassBuilder &Builder);

/// Removes locations that were only tracked, once the passes registered so far
/// have run. The output is then as free of debug info as clang's. Real debug
/// info, which a bitcode input may bring, stays.
void dropLocationsAtEnd(llvm::PassBuilder &Builder);

using PrefixMappings = llvm::ArrayRef<std::pair<std::string, std::string>>;

/// Applies -ffile-prefix-map as clang does: the last that matches wins.
std::string mapPrefix(llvm::StringRef Path, PrefixMappings PrefixMap);

/// The ways in which locations may spell these paths: absolute, with and
/// without symbolic links, and after -ffile-prefix-map.
std::vector<std::string> spellingsOf(llvm::ArrayRef<std::string> Paths,
                                     PrefixMappings PrefixMap);

/// Applies -fcoverage-prefix-map to the path of a location, to which clang has
/// applied DebugMap already. -ffile-prefix-map is in both maps.
std::function<std::string(llvm::StringRef)>
coveragePathMap(PrefixMappings CoverageMap, PrefixMappings DebugMap);

} // namespace profcc

#endif
