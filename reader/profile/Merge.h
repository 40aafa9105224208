// Sums profiles into one.

#ifndef PROFCC_READER_PROFILE_MERGE_H
#define PROFCC_READER_PROFILE_MERGE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstddef>
#include <string>
#include <vector>

namespace profcc {

struct MergeOptions {
  /// Leave out the builds that a newer build of the same image has replaced.
  bool DropOldBuilds = false;
  /// Earlier states of the inputs, whose sum is taken off theirs.
  std::vector<std::string> Subtracted{};
};

/// Writes an ordinary profile with one bank for each build and kind of thread,
/// and renames it to Output, which may be one of the inputs. Its bytes do not
/// depend on the order or grouping of the inputs. Sums saturate. Memory grows
/// with the number of distinct builds, not with that of the inputs. An error
/// leaves Output as it was.
llvm::Error mergeProfiles(llvm::ArrayRef<std::string> Inputs,
                          llvm::StringRef Output,
                          const MergeOptions &Options = {});

} // namespace profcc

#endif
