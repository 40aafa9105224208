// The contents of one or more profile files, checked and with their banks
// summed, but not yet solved into the counts of the source.

#ifndef PROFCC_READER_PROFILE_PROFILE_H
#define PROFCC_READER_PROFILE_PROFILE_H

#include "format/Module.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <string>
#include <vector>

namespace profcc {

/// Runs with equal arguments.
struct Execution {
  std::vector<std::string> Arguments;
  std::uint64_t Runs = 0;
};

/// One object file of a build.
struct ModuleCounts {
  std::uint64_t Hash = 0;            ///< ModuleHeader::Hash.
  unsigned CounterWidth = 0;         ///< 8 for counts, 1 for flags.
  std::vector<std::uint8_t> Payload; ///< For DescriptionReader.
  /// Summed over all banks, saturating at UINT64_MAX. Flags are 0 or 1.
  std::vector<std::uint64_t> Counters;
  unsigned Version = ModuleHeader::CurrentVersion; ///< Of the payload.
};

/// One build of a program or a shared library.
struct Build {
  std::uint64_t Id = 0;
  std::string Path;    ///< Of the linked image.
  std::string Profile; ///< A file that it was read from, for messages.
  std::vector<ModuleCounts> Modules;
};

/// Something that the user should know of the counts, in one line.
struct Note {
  std::string Kind; ///< A stable word for scripts, such as "running".
  std::string Text;
};

struct Profile {
  std::vector<Execution> Executions;
  std::uint64_t UnlistedRuns = 0; ///< Runs past the limit on executions.
  std::vector<Build> Builds;
  std::vector<Note> Notes;
};

struct ReadOptions {
  /// Keep the builds that a newer build of the same image has replaced.
  bool AllBuilds = false;
  /// If not empty, keep only the builds that have a module with one of these
  /// hashes, however old. Those that have them all are preferred, and of
  /// several that match for one image, the newest unless AllBuilds is set.
  std::vector<std::uint64_t> ModuleHashes;
};

/// Reads and sums the files, without writing to any. An error names the file
/// and the cause.
llvm::Expected<Profile> readProfiles(llvm::ArrayRef<std::string> Paths,
                                     const ReadOptions &Options = {});

/// Whether the file starts as a profile of any version does.
bool isProfile(llvm::StringRef Path);

} // namespace profcc

#endif
