// What profile files hold, summed but still in the format's own terms, so that
// it can be written out again. Every way of adding to it is commutative and
// associative.

#ifndef PROFCC_READER_PROFILE_CONTENTS_H
#define PROFCC_READER_PROFILE_CONTENTS_H

#include "format/Layout.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace profcc {

struct StoredModule {
  ModuleHeader Header;
  std::uint64_t Offset; ///< Of its first counter, in a bank or the flags.
  std::vector<std::uint8_t> Payload;
};

struct StoredRuns {
  std::uint64_t FirstStart = UINT64_MAX;
  std::uint64_t Runs = 0;

  void add(StoredRuns More);
};

struct StoredBuild {
  /// A file that holds it.
  std::string Profile;
  /// The latest start from each path.
  std::map<std::string, std::uint64_t> Images;
  /// By their arguments, each of which is ended by a zero byte.
  std::map<std::string, StoredRuns> Executions;
  layout::Tally Totals{};
  /// Whether a thread of this machine may still be counting in it.
  bool IsRunning = false;
  /// The room that it takes in the files.
  std::uint64_t Bytes = 0;

  layout::BuildRecord Record{};
  /// Read from Detail::Modules on.
  std::vector<StoredModule> Modules;

  // Read at Detail::Counts. They stay empty if no file has a bank, or flags.
  std::vector<std::uint64_t> Counters;
  std::vector<std::uint8_t> Flags;

  /// What Record and Modules hash to.
  std::uint64_t key() const;
  /// Keeps layout::MaxExecutions, and counts the others' runs as unlisted.
  void limitExecutions();
};

/// The builds, by their keys.
using Contents = std::map<std::uint64_t, StoredBuild>;
using BuildSet = std::set<std::uint64_t>;

/// How much to read. Each level includes those before it.
enum class Detail { Catalog, Modules, Counts };

/// Adds a file to Sum, but for the builds in Skipped. The file may be in use.
/// An error names the file, the record and the fault.
llvm::Error addFile(llvm::StringRef Path, Detail Level, const BuildSet &Skipped,
                    Contents &Sum);

/// The builds that, wherever they were loaded from, another has followed.
BuildSet findReplacedBuilds(const Contents &Catalog);

/// Writes builds that were read at Detail::Counts.
llvm::Error writeContents(const Contents &Builds, llvm::raw_ostream &Out);

} // namespace profcc

#endif
