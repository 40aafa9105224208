// The contents of one or more profile files, checked and with their banks
// summed, but not yet solved into the counts of the source.

#ifndef PROFCC_READER_PROFILE_PROFILE_H
#define PROFCC_READER_PROFILE_PROFILE_H

#include "format/file/Module.h"
#include "format/samples/Samples.h"
#include "reader/profile/Note.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace profcc {

/// Runs with equal arguments.
struct Execution {
  std::vector<std::string> Arguments;
  std::uint64_t Runs = 0;
};

/// One entry of a keyed table (see format/file/KeyedCounters.h).
struct KeyedCount {
  std::uint64_t Key = 0;
  std::uint64_t Count = 0;
  bool operator==(const KeyedCount &) const = default;
};

/// One object file of a build.
struct ModuleCounts {
  std::uint64_t Hash = 0;            ///< ModuleHeader::Hash.
  unsigned CounterWidth = 0;         ///< 8 for counts, 1 for flags.
  std::vector<std::uint8_t> Payload; ///< For DescriptionReader.
  /// Summed over all banks, saturating at UINT64_MAX. Flags are 0 or 1.
  std::vector<std::uint64_t> Counters;
  unsigned Version = ModuleHeader::CurrentVersion; ///< Of the payload.
  /// Its keyed table, summed and ordered by key. In Counters, the words of the
  /// table are 0. A key that only an earlier window used has the count 0.
  std::vector<KeyedCount> Keyed{};
  /// A thread may have been stopped, or read, in the middle of a loop.
  bool WasCut = false;
};

/// One build of a program or a shared library.
struct Build {
  std::uint64_t Id = 0;
  std::string Path;    ///< Of the linked image.
  std::string Profile; ///< A file that it was read from, for messages.
  std::vector<ModuleCounts> Modules;
};

struct Profile {
  std::vector<Execution> Executions;
  std::uint64_t UnlistedRuns = 0; ///< Runs past the limit on executions.
  /// Processes that ended without reaching exit: by a signal, _exit or exec.
  std::uint64_t Unfinished = 0;
  /// Some thread that counted is not known to be the first of its process.
  bool HasOtherThreads = false;
  std::vector<Build> Builds;
  std::vector<Note> Notes;

  bool HasSamples = false; ///< Of any threads, chosen or not.
  Samples Sampled;
  /// Some counts are of runs that were not sampled.
  bool HasUnsampledRuns = false;
};

/// The threads that have one role and started in one function, in all builds.
struct ThreadGroup {
  enum RoleKind { Main, Child, Started, Unknown };

  RoleKind Role = Unknown;
  /// For started threads: the linkage name of their function or, if there is no
  /// symbol for it, an address as in "server+0x1a40". It may be empty.
  std::string Start;
  std::vector<std::string> Names; ///< Some that the program gave them.
  std::uint64_t Threads = 0;      ///< How many there were, or 0 if unknown.
  std::uint64_t Running = 0;      ///< How many are alive now.
};

struct ReadOptions {
  /// Keep the builds that a newer build of the same image has replaced.
  bool AllBuilds = false;
  /// If not empty, keep only the builds that have a module with one of these
  /// hashes, however old. Those that have them all are preferred, and of
  /// several that match for one image, the newest unless AllBuilds is set.
  std::vector<std::uint64_t> ModuleHashes;
  /// If set, it is given all groups of threads, and says whose counts to keep.
  std::function<llvm::Expected<std::vector<bool>>(llvm::ArrayRef<ThreadGroup>)>
      ChooseThreads{};
};

/// Reads and sums the files, without writing to any. An error names the file
/// and the cause.
llvm::Expected<Profile> readProfiles(llvm::ArrayRef<std::string> Paths,
                                     const ReadOptions &Options = {});

/// Reads the files once, and visits each chosen group of threads with a profile
/// of its own counts. Returns the notes, which those profiles have too.
llvm::Expected<std::vector<Note>> readProfilesByThread(
    llvm::ArrayRef<std::string> Paths, const ReadOptions &Options,
    llvm::function_ref<llvm::Error(const ThreadGroup &, Profile)> Visit);

/// Whether the file starts as a profile of any version does.
bool isProfile(llvm::StringRef Path);

} // namespace profcc

#endif
