// What the copies of the runtime in one process have in common. The first to
// start fixes the profile's path for all, wherever the process moves later.

#ifndef PROFCC_RUNTIME_SESSION_H
#define PROFCC_RUNTIME_SESSION_H

#include "runtime/Image.h"

#pragma GCC visibility push(hidden)
namespace profcc::runtime {

class Banks;

struct FileIdentity {
  std::uint64_t Device, Inode;
  bool operator==(const FileIdentity &) const = default;
};

/// It lives in zeroed memory of its own, which outlives every library.
struct Session {
  /// Finds the process's session or makes it. Null if memory has run out.
  static Session *join(const Launch &Process);

  /// Takes note of a new process id, after a fork.
  void followFork();

  /// Says on standard error that counts may be lost, once per process.
  void warn(const char *Cause);

  /// Tells a session from that of a runtime whose structures differ.
  std::uint64_t Tag;
  std::uint32_t ProcessId;
  std::uint32_t Domain;
  bool IsPrivileged;
  bool HasWarned;
  bool HasLoggedRun;
  FileIdentity ErrorOutput;

  /// The mapped header, or null if the profile cannot be used.
  layout::FileHeader *Header;
  FileIdentity File;
  /// The file is at least so long. Others may have made it longer.
  std::uint64_t KnownSize;
  bool HasHoles;

  /// Pieces of the file's start, mapped on demand. Most records and small banks
  /// are reached through them without a system call.
  static constexpr std::size_t WindowSize = 1 << 20, WindowCount = 64;
  char *Windows[WindowCount];

  /// Every build that has started. A library that is loaded again finds its
  /// mappings here, so reloading leaks nothing.
  Banks *Builds;

  PathBuffer Path;
  /// As an execution record holds them.
  TextBuffer<layout::MaxArgumentsSize> Arguments;
};

/// Words for the failure of a system call, given its result.
const char *describeError(long Result);

} // namespace profcc::runtime
#pragma GCC visibility pop

#endif
