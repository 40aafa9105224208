// The profile as a range of bytes: mapping it, and taking space at its end.
//
// All reading and writing goes through shared mappings of the whole file, so a
// new thread, child or library needs no descriptor, no permission and no
// mapping of its own. The file is opened again only to make it longer.
//
// Two invariants keep the kernel from killing the program with SIGBUS. The file
// is never shorter than its header's Used says. And each byte that is handed
// out has a disk block, even if the disk fills up later.

#ifndef PROFCC_RUNTIME_LIVE_FILESPACE_H
#define PROFCC_RUNTIME_LIVE_FILESPACE_H

#include "runtime/live/SpareSpace.h"
#include "runtime/process/Session.h"

#pragma GCC visibility push(hidden)
namespace profcc::runtime {

/// What a process knows of the profile. It lives in zeroed memory.
struct FileState {
  /// View N maps the first SmallestView << N bytes, or is null. A range is
  /// reached through the smallest view that holds it, so its address is fixed.
  static constexpr std::uint64_t SmallestView = 1 << 20;
  static constexpr std::size_t ViewCount = 24;
  static_assert(SmallestView << (ViewCount - 1) > layout::MaxFileSize);
  char *Views[ViewCount];

  /// The file is at least so long. Others may have made it longer.
  std::uint64_t KnownSize;
  /// Every byte before this has a disk block, as has every byte that is in use.
  std::uint64_t ReservedSize;
  /// The sum of the spare space that the process's images want.
  std::uint64_t SpareSize;
  /// Opening the file by its path has failed.
  bool IsOutOfReach;
};

/// One thread's access to the profile, with signals blocked. Nothing read from
/// the file is trusted. After the first failure every method returns 0, null or
/// false, so callers need only check at the end.
class FileSpace {
public:
  explicit FileSpace(Process &Owner);

  /// Creates the file or checks that it is a profile, and maps it. If the
  /// session has a profile already, it must be that one.
  void attach();

  /// Null if the profile cannot be used.
  layout::FileHeader *header();

  /// Takes zeroed space at the end, and returns its offset.
  std::uint64_t take(std::uint64_t Size, std::uint64_t Alignment);
  /// Grows the file once for several calls of take that need about Size bytes.
  void expect(std::uint64_t Size);
  /// Extends the file by a sparse tail of at least Size bytes, if it can.
  void keepSpare(std::uint64_t Size);

  /// The address of bytes that have been taken. Nothing is ever unmapped.
  char *at(std::uint64_t Offset, std::uint64_t Size);
  /// Maps such bytes once more, over what is at Address. Both start at a page.
  bool mapOver(char *Address, std::uint64_t Offset, std::uint64_t Size);

  std::nullptr_t fail(const char *Cause);
  std::nullptr_t failAsDamaged();
  /// The cause of the first failure, for Session::warn, or null.
  const char *failure() const { return Failure; }

private:
  using FileUser = const char *(*)(void *Context, int File);
  const char *withFile(int Flags, FileUser Work, void *Context);
  template <typename Function> const char *withFile(int Flags, Function Work);
  const char *attach(int File);
  const char *reserve(int File, std::uint64_t Start, std::uint64_t End);
  bool secure(std::uint64_t Start, std::uint64_t End);
  bool populate(std::uint64_t Start, std::uint64_t End);
  char *view(std::uint64_t End);
  char *mapAgain(const char *Source, std::uint64_t Offset, std::uint64_t Size,
                 char *Fixed);
  std::uint64_t usedEnd();

  Session &Shared;
  FileState &State;
  const char *Failure = nullptr;
};

} // namespace profcc::runtime
#pragma GCC visibility pop

#endif
