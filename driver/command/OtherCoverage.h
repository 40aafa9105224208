// A project's own coverage build passes the flags of gcov or of llvm-cov. Those
// would add a second set of counters, which are slower than ours and tell
// nothing more. So profcc takes them to ask for its own.

#ifndef PROFCC_DRIVER_COMMAND_OTHERCOVERAGE_H
#define PROFCC_DRIVER_COMMAND_OTHERCOVERAGE_H

#include <string>
#include <vector>

namespace llvm::opt {
class Arg;
} // namespace llvm::opt

namespace profcc {

/// What the flags that profcc has taken over ask of it.
struct OtherCoverage {
  /// Notes what Given asks for, if it is such a flag. Returns whether it is.
  bool takeOver(const llvm::opt::Arg &Given);

  bool AsksGcov = false;
  bool AsksLlvmCov = false;
  /// Regular expressions with `;` between them, as -fprofile-filter-files and
  /// -fprofile-exclude-files take.
  std::string OnlyFiles, ExcludedFiles;
};

} // namespace profcc

#endif
