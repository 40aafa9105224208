// What the copies of this release's runtime in one process have in common.
//
// Images from several releases may meet in a process, and this structure, with
// all that it points to, differs between them. So it is tagged with a digest of
// the runtime's sources, which the build computes. Nobody has to remember to
// raise a version: a runtime that differs in any way makes a Process of its
// own, and shares only the Session and the profile.

#ifndef PROFCC_RUNTIME_PROCESS_PROCESS_H
#define PROFCC_RUNTIME_PROCESS_PROCESS_H

#include "runtime/linux/Domain.h"
#include "runtime/live/FileSpace.h"
#include "runtime/threads/ThreadKinds.h"

#pragma GCC visibility push(hidden)
namespace profcc::runtime {

class Banks;

/// The calling thread, as the owner of banks.
struct Claimant {
  layout::Owner Name;
  std::uintptr_t ThreadPointer;
  std::uint32_t ProcessId;
};

/// It lives in zeroed memory of its own, which outlives every library.
struct Process {
  /// Finds the process's structure or makes it. Null if memory has run out.
  static Process *join(const Launch &Start);

  /// Takes note of a new process id, in a child of fork.
  void followFork();

  Claimant identifyCaller() const;

  // Every release starts with these two fields.
  std::uint64_t SourceDigest;
  Process *Next;

  Session *Shared;
  std::uint32_t Id;
  std::uint32_t Domain;
  BootId Boot;
  bool IsForked;
  /// Set by the program's own runtime, if it is of this release.
  bool HasCountedProgram, IsExiting;
  SpareSpace Spare;
  FileState File;
  /// Every build that has started. A library that is loaded again finds its
  /// banks here, so reloading leaks nothing.
  Banks *Builds;
  /// Last, as it is large: a process without threads touches only one page.
  ThreadKinds Kinds;
};

static_assert(offsetof(Process, SourceDigest) == 0 &&
                  offsetof(Process, Next) == 8,
              "other releases depend on these two fields");

} // namespace profcc::runtime
#pragma GCC visibility pop

#endif
