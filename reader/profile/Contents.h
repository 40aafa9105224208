// What profile files hold, in memory. Banks are summed, but the rest is still
// in the format's own terms, so that it can be written out as a profile again.
//
// Reading, merging and taking a window are all arithmetic on this one type:
// `merge a b` writes a + b, and a window is a later reading less an earlier
// one. The result of adding does not depend on the order or the grouping.

#ifndef PROFCC_READER_PROFILE_CONTENTS_H
#define PROFCC_READER_PROFILE_CONTENTS_H

#include "format/file/KeyedCounters.h"
#include "format/file/Layout.h"
#include "reader/profile/StoredSamples.h"
#include "reader/profile/StoredShares.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace profcc {

/// One object file of a build.
struct StoredModule {
  ModuleHeader Header;
  /// Where its first counter is, in bytes from the start of a bank's counters
  /// or, for a module of flags, from the first flag.
  std::uint64_t Offset;
  std::vector<std::uint8_t> Payload; ///< Its description, still packed.
  /// Finding this means unpacking Payload, so it waits until a bank may have
  /// keys.
  std::optional<KeyedTable> Table{};
};

/// The runs that had one list of arguments.
struct StoredRuns {
  std::uint64_t FirstStart = UINT64_MAX;
  std::uint64_t Runs = 0;

  void add(StoredRuns More);
};

/// Who the threads of one kind were.
struct StoredThreads {
  static constexpr std::size_t MaxNames = 8;

  /// All zeros for a bank that names no kind, as in the oldest profiles.
  layout::ThreadKind Which{};
  /// The linkage name of the function at Which.StartAddress, if it is known.
  std::string Start;
  /// What the kernel called them. Only those that sort first are kept.
  std::set<std::string> Names;
  std::uint64_t Count = 0;
  std::uint64_t Running = 0; ///< As in Cuts, but of threads.
  std::uint64_t Copied = 0;  ///< Likewise.

  void addName(llvm::StringRef Name);
  void add(const StoredThreads &More);
};

/// What the threads of one kind have counted in one build.
struct StoredCounts {
  StoredThreads Who;
  /// The sum of their banks, or empty if they have none. The words of keyed
  /// tables are zero here.
  std::vector<std::uint64_t> Counters;
  /// What those tables held, by the index of a module and a key.
  std::map<std::pair<std::uint32_t, std::uint64_t>, std::uint64_t> Keyed;

  void add(StoredCounts More);
  bool hasCounts() const;
};

/// The tallies of a build's ledger, and those of its layout::EndingsRecord.
struct Tallies : layout::Tally {
  std::uint64_t InHandler = 0;
  std::uint64_t BesideThreads = 0;
  std::uint64_t Wraps = 0;
};

/// All but Lost, which falls when a thread's counts are rescued. A baseline
/// stores them in this order.
inline constexpr std::array<std::uint64_t Tallies::*, 6> RisingTallies{
    &Tallies::Started,   &Tallies::Finished,      &Tallies::UnlistedRuns,
    &Tallies::InHandler, &Tallies::BesideThreads, &Tallies::Wraps};

/// A *cut* is where a build's counts begin or end in the middle of a run.
struct Cuts {
  /// Processes that were alive when this program read the file.
  std::uint64_t Running = 0;
  /// Processes that were alive when their counts were copied to another file.
  /// Writing a profile turns Running into this.
  std::uint64_t Copied = 0;
  /// Processes that were alive when a window began, or at a reset.
  std::uint64_t AtStart = 0;
  /// The time of the latest reset, or 0.
  std::uint64_t LastReset = 0;
  /// Code may have run in this window although its flag was set before it.
  bool LacksFlags = false;
  /// Some bank's owner is of another boot or pid namespace, so that the reader
  /// cannot tell whether it is alive. This is not written to files.
  bool HasUnseenOwner = false;
  /// Runs that the profile mentions, but whose live files were not found.
  std::uint64_t MissingRuns = 0;
  /// As in OpenProfile. This is not written to files.
  bool MayPredateRemoval = false;

  void add(const Cuts &More);
};

struct StoredBuild {
  /// The path of one of the files that it was read from, for messages.
  std::string Profile;
  /// Each path that it was loaded from, and when that last happened.
  std::map<std::string, std::uint64_t> Images;
  /// By their arguments, each of which is ended by a zero byte.
  std::map<std::string, StoredRuns> Executions;
  Tallies Totals{};
  Cuts Cut;
  /// The bytes that it takes in the files.
  std::uint64_t Bytes = 0;

  layout::BuildRecord Record{};
  /// Empty at Detail::Catalog.
  std::vector<StoredModule> Modules;

  // These are read only at Detail::Counts.
  /// By the key of their layout::ThreadKindRecord, or 0 if they have none.
  std::map<std::uint64_t, StoredCounts> Threads;
  /// Empty if no file has a flags record.
  std::vector<std::uint8_t> Flags;
  /// Where those records are: the path of a file, and an offset.
  std::vector<std::pair<std::string, std::uint64_t>> FlagsRecords;
  StoredShares Shares;
  StoredSamples Sampled;

  /// The key that other records name this build by, made from Record and
  /// Modules.
  std::uint64_t key() const;
  /// Where it was last loaded from, or "" if that is unknown.
  std::string latestPath() const;
  /// Processes that neither reached exit, nor are known to have been running.
  std::uint64_t unfinished() const;
  /// Whether a thread may have been stopped, or read, in the middle of a loop.
  bool wasCut() const;
  /// Drops the executions past layout::MaxExecutions, and adds their runs to
  /// the unlisted ones.
  void limitExecutions();
};

/// The builds, by their keys.
using Contents = std::map<std::uint64_t, StoredBuild>;
using BuildSet = std::set<std::uint64_t>;

/// Sums saturate.
void add(Contents &Sum, Contents More);

/// Leaves in Later what was counted since Earlier. Earlier needs no modules,
/// and its builds that Later lacks are ignored. Fails if Earlier has a count
/// that is higher than Later's, after which Later is of no use.
llvm::Error subtract(Contents &Later, const Contents &Earlier);

/// How much to read. Each level includes those before it.
enum class Detail { Catalog, Modules, Counts };

/// Adds a profile and its live files to Sum, but for the builds in Skipped. If
/// the file has been reset, only what was counted since then is added. The file
/// may be in use. An error names the file, the record and the fault.
llvm::Error addFile(llvm::StringRef Path, Detail Level, const BuildSet &Skipped,
                    Contents &Sum);

/// The builds that a rebuild has replaced: at every path that they were loaded
/// from, another build was started later.
BuildSet findReplacedBuilds(const Contents &Catalog);

/// What a profile that is written anew keeps of the one that it replaces.
struct Inheritance {
  /// The live files of runs that go on: the id and the folder of each.
  std::vector<std::pair<std::uint64_t, std::string>> Runs;
  std::vector<std::uint8_t> Baseline;
};

/// Writes builds that were read at Detail::Counts.
llvm::Error writeContents(const Contents &Builds, llvm::raw_ostream &Out,
                          const Inheritance &Kept = {});

/// The same, to a new file that is then renamed to Path. An error names Path,
/// and leaves it as it was. Runs that are counting for Path go on doing so.
llvm::Error saveContents(const Contents &Builds, llvm::StringRef Path);

class OpenProfile;
/// The same for a profile that is open already. It gets the given baseline.
llvm::Error saveContents(const Contents &Builds, const OpenProfile &Old,
                         std::vector<std::uint8_t> Baseline = {});

} // namespace profcc

#endif
