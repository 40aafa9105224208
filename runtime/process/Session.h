// What all the copies of the runtime in one process have in common, whatever
// their release. The first to start fixes the profile's path for all, wherever
// the process moves later.

#ifndef PROFCC_RUNTIME_PROCESS_SESSION_H
#define PROFCC_RUNTIME_PROCESS_SESSION_H

#include "runtime/linux/LoadedImage.h"

#pragma GCC visibility push(hidden)
namespace profcc::runtime {

struct Process;

struct FileIdentity {
  std::uint64_t Device, Inode;
  bool operator==(const FileIdentity &) const = default;
};

/// Libraries of every release read and write this structure, so it never
/// changes. What a release needs beyond it goes into its Process.
///
/// It lives in zeroed memory of its own, which outlives every library.
struct Session {
  static constexpr std::uint64_t ExpectedTag = 0x01'6363666f7270; // "profcc\1"

  /// A session with its path and arguments, but no profile yet. The path is
  /// empty if none is wanted. Null if memory has run out.
  static Session *create(const Launch &Start);

  /// Says on standard error that counts may be lost, once per process. Does
  /// nothing if Cause is null.
  void warn(const char *Cause);

  std::uint64_t Tag;
  /// Only release 1 keeps these two up to date.
  std::uint32_t ProcessId, Domain;
  bool IsPrivileged;
  bool HasWarned;
  bool HasLoggedRun;
  FileIdentity ErrorOutput;

  /// The mapped header, or null if the profile cannot be used.
  layout::FileHeader *Header;
  FileIdentity File;
  /// Release 1 keeps its mappings and builds here.
  std::uint64_t OfRelease1[67];

  PathBuffer Path;
  /// As an execution record holds them.
  TextBuffer<layout::MaxArgumentsSize> Arguments;

  /// One for each later release that has an image in the process. Release 1
  /// ends before this field, but allocates whole pages, so it is there and zero
  /// even in a session that release 1 made.
  Process *Releases;
};

static_assert(offsetof(Session, IsPrivileged) == 16 &&
                  offsetof(Session, ErrorOutput) == 24 &&
                  offsetof(Session, Header) == 40 &&
                  offsetof(Session, Path) == 600 &&
                  offsetof(Session, Arguments) == 4712 &&
                  offsetof(Session, Releases) == 37496 &&
                  sizeof(Session) == 37504,
              "released libraries depend on this layout: change Process");

/// Words for the failure of a system call, given its result. Null for success.
const char *describeError(long Result);

} // namespace profcc::runtime
#pragma GCC visibility pop

#endif
