// The part of a description that says what --prof-detail records at calls: the
// targets of indirect calls, and the sizes given to memcpy and its like.

#ifndef PROFCC_FORMAT_DESCRIPTION_CALLSITES_H
#define PROFCC_FORMAT_DESCRIPTION_CALLSITES_H

#include "format/description/Description.h"
#include "format/file/KeyedCounters.h"

namespace profcc {

/// The hash in a function's label (see TargetKeys.h). The part names functions
/// by it too.
std::uint64_t functionHash(llvm::StringRef LinkageName, llvm::StringRef Path,
                           std::uint64_t Shape);

/// The bits of a function's hash that depend on its name alone, so that a
/// reader can skip the functions that are no targets without decoding them.
std::uint32_t nameBitsOf(llvm::StringRef LinkageName);
std::uint32_t nameBitsIn(std::uint64_t FunctionHash);

struct IndirectSite {
  std::uint64_t Caller = 0; ///< Its functionHash.
  std::uint32_t Call = 0;   ///< An index into its FunctionDescription::Calls.
};

/// Calls that are indirect in the source, but whose target the optimiser found.
/// They have an ordinary count and no key.
struct KnownTarget {
  IndirectSite Site;
  std::string Callee; ///< A linkage name.
  ValueId Count = ZeroValue;
};

/// The sizes that have a counter each: those that LLVM can specialise a call
/// for. One more counter takes all others.
constexpr std::array<std::uint8_t, 13> CountedSizes{0, 1, 2,  3,  4,  5,  6,
                                                    7, 8, 16, 32, 64, 128};
constexpr std::uint32_t SizeCounters = CountedSizes.size() + 1;
using SizeCounts = std::array<std::uint64_t, SizeCounters>;

/// Where a call is in optimised code: a hash of its own source location, then
/// one for each call that it was inlined through, from the inside out.
using InlineChain = std::vector<std::uint32_t>;

/// A call of memcpy or its like whose size is not a constant.
struct SizeSite {
  InlineChain Where;
  std::uint32_t FirstCounter = 0; ///< Of SizeCounters.
};

/// What was counted at a SizeSite.
struct RecordedSizes {
  InlineChain Where;
  SizeCounts Counts{};
};

struct CallSitesPart {
  KeyedTable Table;
  std::vector<IndirectSite> Sites; ///< Indexed by the site in a key.
  std::vector<KnownTarget> Known;
  std::vector<SizeSite> Sizes;
};

std::vector<std::uint8_t> encodeCallSites(const CallSitesPart &Part);

/// Checks every counter and value against Module. The result is empty if the
/// module has no such part.
llvm::Expected<CallSitesPart> decodeCallSites(const ModuleDescription &Module);

} // namespace profcc

#endif
