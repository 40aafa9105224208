// What an earlier run counted, as --prof-guide and --prof-use hand it to the
// instrumenter, which cannot read profiles itself.

#ifndef PROFCC_INSTRUMENT_IR_RECORDEDPROFILE_H
#define PROFCC_INSTRUMENT_IR_RECORDEDPROFILE_H

#include "format/description/CallSites.h"

#include <functional>
#include <memory>
#include <optional>

namespace llvm {
class ProfileSummary;
} // namespace llvm

namespace profcc {

/// How often an indirect call reached one function.
struct RecordedTarget {
  std::uint32_t Call =
      0;            ///< 0 for the caller's first indirect call, and so on.
  std::string Name; ///< A linkage name, or empty for all other targets.
  std::uint64_t Count = 0;
};

/// How often a condition or a switch of the source took each of its arms.
struct RecordedBranch {
  std::string Text;
  std::vector<std::uint64_t> Arms;
};

struct RecordedFunction {
  std::string Name;
  std::string File;
  std::uint64_t Shape = 0;
  std::vector<std::uint64_t> Blocks; ///< Indexed as in its description.
  std::vector<std::uint64_t> Edges;
  std::vector<RecordedTarget> Targets;
  /// Without those of assertions. None if it was built without a syntax tree.
  std::optional<std::vector<RecordedBranch>> Branches;
  /// Its share of the cost of the whole profile, from 0 to 1.
  double Share = 0;
};

struct RecordedProfile {
  std::string Path; ///< For messages.
  std::vector<RecordedFunction> Functions;
  /// Tells the optimiser what is hot in the whole program. Null if nothing ran.
  std::shared_ptr<llvm::ProfileSummary> Summary;
  std::vector<RecordedSizes> Sizes;
};

} // namespace profcc

#endif
