// Reads all of one description, and keeps only what loading needs. This takes
// most of the time, and touches nothing that other modules share.

#ifndef PROFCC_READER_LOAD_MODULESUMMARY_H
#define PROFCC_READER_LOAD_MODULESUMMARY_H

#include "reader/load/SolvedModule.h"

namespace profcc {

/// Says which variant a copy belongs to.
struct CopyIdentity {
  SourcePosition Position;
  std::uint64_t Shape = 0;
  std::uint32_t SourceHash = 0;
  /// A hash of the lengths of its lists. Only damage makes it differ between
  /// the copies of one variant.
  std::uint32_t Lengths = 0;
  std::uint32_t Blocks = 0;
  std::uint32_t Sites = 0;
  FunctionOrigin Origin = FunctionOrigin::Unknown;
  std::uint8_t Traits = 0;
  bool NeedsGraph = false; ///< As in FunctionCopy.
};

/// Its strings last as long as it does.
struct ModuleSummary {
  SolvedModule Solved;
  std::vector<CopyIdentity> Identities{};      ///< By copy.
  std::vector<std::uint64_t> FunctionHashes{}; ///< By copy, with --prof-detail.
  std::vector<std::uint32_t> NameHashes{};     ///< For each of Tallies.Names.
  std::vector<Visit> Visits{};                 ///< With copies for visitors.
  ModuleTallies Tallies{};
  llvm::BumpPtrAllocator OtherNames{};
};

/// Checks the whole description, so that decoding it again cannot fail.
llvm::Expected<ModuleSummary> summarise(const LoadedModule &Module,
                                        bool FoldInlined);

/// Rounds down, and saturates.
inline std::uint64_t wholePart(double Amount) {
  return Amount < 0x1p64 ? static_cast<std::uint64_t>(Amount) : UINT64_MAX;
}

} // namespace profcc

#endif
