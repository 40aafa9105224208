// Turns the kinds of thread that programs record into groups that a user knows.
//
// A program knows only an address in the function that a thread started in. Its
// name comes from the symbol table of the program's file. `merge` and `record`
// store the name, so that their output does not need that file.

#ifndef PROFCC_READER_PROFILE_THREADS_H
#define PROFCC_READER_PROFILE_THREADS_H

#include "reader/profile/Contents.h"
#include "reader/profile/Profile.h"

namespace profcc {

/// Sets StoredThreads::Start wherever the image that a thread started in is
/// among Images, and its file is still there, unchanged and not stripped.
/// Images may be Builds, and must have been read with their modules.
void nameStartFunctions(Contents &Builds, const Contents &Images);

struct KindsOfGroup {
  ThreadGroup Group;
  std::vector<layout::ThreadKind> Kinds;
};

/// Ordered by role and start function.
std::vector<KindsOfGroup> groupThreads(const Contents &Builds,
                                       const Contents &Images);

} // namespace profcc

#endif
