// The blocks of the plain copy whose counts are known.

#ifndef PROFCC_INSTRUMENT_COST_KNOWNBLOCKS_H
#define PROFCC_INSTRUMENT_COST_KNOWNBLOCKS_H

#include "instrument/cost/WeightedSum.h"

#include "llvm/IR/BasicBlock.h"
#include "llvm/IR/ValueMap.h"

#include <optional>

namespace profcc {

struct KnownBlock {
  WeightedSum Count;
  /// Its counterpart in the module that is being compiled, if it has one.
  llvm::BasicBlock *Original = nullptr;
  /// For the header of a loop: how often the loop is entered.
  std::optional<WeightedSum> Entries = std::nullopt;
};

/// A block that replaces another need not run as often as that one did.
struct ForgetReplacedBlocks : llvm::ValueMapConfig<const llvm::BasicBlock *> {
  enum : std::uint8_t { FollowRAUW = false };
};

/// A block that is deleted drops out of the map.
using KnownBlocks =
    llvm::ValueMap<const llvm::BasicBlock *, KnownBlock, ForgetReplacedBlocks>;

} // namespace profcc

#endif
