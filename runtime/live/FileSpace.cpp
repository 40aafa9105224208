#include "runtime/live/FileSpace.h"

#include "runtime/linux/Descriptors.h"
#include "runtime/linux/Failures.h"
#include "runtime/live/FullDisk.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/uio.h>

using namespace profcc::layout;

namespace profcc::runtime {
namespace {

/// The file grows by a quarter at a time, up to this.
constexpr std::uint64_t MaxGrowth = 16 << 20;
/// Securing blocks through the mapping brings in and dirties their pages. Up to
/// this size that costs less than opening the file.
constexpr std::uint64_t FewPages = 4 * BlockSize;

constexpr char Unmappable[] = "its live file cannot be mapped into memory";

/// Allocates blocks. This never changes a byte nor shortens the file, so it may
/// cover what another process has taken.
long allocateBlocks(int File, std::uint64_t Start, std::uint64_t End) {
  return withoutSignal(systemCall(SYS_fallocate, File, 0, Start, End - Start));
}

/// For file systems without fallocate. Appending is as harmless as that is.
long appendZeros(int File, std::uint64_t End) {
  static const char Zeros[BlockSize] = {};
  iovec Block{const_cast<char *>(Zeros), sizeof Zeros};
  for (;;) {
    long Result = systemCall(SYS_lseek, File, 0, SEEK_END);
    if (Result < 0 || static_cast<std::uint64_t>(Result) >= End)
      return Result;
    Result = withoutSignal(
        systemCall(SYS_pwritev2, File, &Block, 1, 0, 0, RWF_APPEND));
    if (Result < 0)
      return Result;
  }
}

} // namespace

RunRecord *FileState::run() const {
  return Views[0] ? reinterpret_cast<RunRecord *>(Views[0] + RunRecord::Offset)
                  : nullptr;
}

bool FileState::holds(std::uintptr_t Address) const {
  for (std::size_t I = 0; I < ViewCount; ++I)
    if (auto Start = reinterpret_cast<std::uintptr_t>(load(Views[I]));
        Start && Address - Start < SmallestView << I)
      return true;
  return false;
}

void FileState::unmapViews() {
  for (std::size_t I = 0; I < ViewCount; ++I) {
    unmap(Views[I], SmallestView << I);
    unmap(FreshViews[I], SmallestView << I);
  }
}

FileSpace::FileSpace(FileState &State) : State(State) {
  if (load(State.IsAbandoned))
    fail(describeError(-ENOSPC));
}

std::nullptr_t FileSpace::fail(const char *Cause) {
  if (!Failure)
    Failure = Cause;
  return nullptr;
}

std::nullptr_t FileSpace::failAsDamaged() {
  return fail("its live file is damaged");
}

FileHeader *FileSpace::header() {
  return Failure ? nullptr
                 : reinterpret_cast<FileHeader *>(load(State.Views[0]));
}

std::uint64_t FileSpace::usedEnd() {
  return sizeof(FileHeader) + load(header()->Used);
}

/// Opens the file by its path and calls Work with the descriptor. Both return
/// the cause of their failure, or null.
const char *FileSpace::withFile(FileUser Work, void *Context) {
  bool IsReached = false;
  auto Use = [&](long File) -> const char * {
    struct stat Status;
    if (long Result = File < 0 ? File : systemCall(SYS_fstat, File, &Status))
      return describeError(Result);
    if (FileIdentity{Status.st_dev, Status.st_ino} != State.Identity)
      return "its live file was replaced";
    raiseTo(State.KnownSize, Status.st_size);
    IsReached = true;
    return Work(Context, File);
  };
  const char *Cause = nullptr;
  long Result = withOwnDescriptors([&] {
    Cause = Use(OpenFile(State.Path.Data, O_RDWR | O_NOFOLLOW).Number);
  });
  store(State.IsOutOfReach, !IsReached);
  return Result < 0 ? describeError(Result) : Cause;
}

/// Every image has a copy of the runtime, so the template is kept short.
template <typename Function> const char *FileSpace::withFile(Function Work) {
  auto Call = [](void *Context, int File) -> const char * {
    return (*static_cast<Function *>(Context))(File);
  };
  return withFile(Call, &Work);
}

void FileSpace::create(int File) {
  struct stat Status;
  systemCall(SYS_fstat, File, &Status);
  State.Identity = {Status.st_dev, Status.st_ino};
  // Btrfs takes a new block each time that a page is written again, unless it
  // was told otherwise while the file was empty.
  struct statfs System;
  State.IsOnBtrfs = systemCall(SYS_fstatfs, File, &System) == 0 &&
                    System.f_type == BTRFS_SUPER_MAGIC;
  if (int InPlace = FS_NOCOW_FL; State.IsOnBtrfs)
    systemCall(SYS_ioctl, File, FS_IOC_SETFLAGS, &InPlace);
  fail(reserve(File, 0, BlockSize));
  if (Failure)
    return;
  State.Views[0] = mapShared(File, 0, FileState::SmallestView);
  if (FileHeader *Header = header())
    Header->Start = {};
  else
    fail(Unmappable);
}

/// Allocates disk blocks for the bytes from Start to End. Opening the file is
/// the slowest part of adding a bank, so while the file is small this allocates
/// more than is needed, if it can.
const char *FileSpace::reserve(int File, std::uint64_t Start, std::uint64_t End,
                               bool MayBeSparse) {
  bool IsSmall = Start < AlwaysReserved;
  std::uint64_t Ahead = End / 4 < MaxGrowth ? End / 4 : MaxGrowth;
  std::uint64_t Wanted = roundUp(End + (IsSmall ? Ahead : 0), 2 * BlockSize);
  if (MayBeSparse && !IsSmall && hasAmpleRoom(File, End))
    Start = End - 1;
  long Result = allocateBlocks(File, Start, Wanted);
  if (Result < 0) {
    Wanted = End;
    Result = Result == -EOPNOTSUPP ? appendZeros(File, End)
                                   : allocateBlocks(File, Start, End);
  }
  if (Result < 0)
    return describeError(Result);
  raiseTo(State.KnownSize, Wanted);
  if (IsSmall)
    raiseTo(State.ReservedSize, Wanted);
  return nullptr;
}

/// Gives blocks to a range through the mapping, which fails if the disk is full
/// or the file too short.
bool FileSpace::populate(std::uint64_t Start, std::uint64_t End) {
  char *View = view(End, State.Views);
  if (!View || !makeWritable(View + Start, End - Start))
    return false;
  raiseTo(State.KnownSize, roundUp(End, SizeOfPage) - SizeOfPage);
  return true;
}

/// Makes the bytes from the end of the used ones, Start, up to End safe to use.
bool FileSpace::secure(std::uint64_t Start, std::uint64_t End,
                       bool MayBeSparse) {
  if (End <= load(State.ReservedSize))
    return true;
  if (End <= load(State.KnownSize) &&
      (End - Start <= FewPages || load(State.IsOutOfReach)) &&
      populate(Start, End))
    return true;
  const char *Cause = withFile(
      [&](int File) { return reserve(File, Start, End, MayBeSparse); });
  // Another process may have made the file longer than we know. The page after
  // the range shows that, as the file may end in the middle of a page.
  if (Cause &&
      !populate(Start, End <= load(State.KnownSize) ? End : End + SizeOfPage))
    fail(Cause);
  return !Failure;
}

std::uint64_t FileSpace::take(std::uint64_t Size, std::uint64_t Alignment,
                              bool MayBeSparse) {
  FileHeader *Header = header();
  if (!Header)
    return 0;
  Size = roundUp(Size, Alignment);
  for (std::uint64_t Used = load(Header->Used);;) {
    std::uint64_t End = sizeof(FileHeader) + Used;
    std::uint64_t Offset = roundUp(End, Alignment);
    if (Used > MaxFileSize || Offset + Size > MaxFileSize)
      fail(PastLimits);
    if (Failure || !secure(End, Offset + Size, MayBeSparse))
      return 0;
    if (compareAndSwap(Header->Used, Used, Offset + Size - sizeof(FileHeader)))
      return Offset;
  }
}

void FileSpace::expect(std::uint64_t Size) {
  if (!header())
    return;
  std::uint64_t Start = usedEnd();
  if (Start + Size > load(State.ReservedSize))
    withFile([&](int File) { return reserve(File, Start, Start + Size); });
}

void FileSpace::keepSpare(std::uint64_t Size) {
  if (!header() || !Size)
    return;
  std::uint64_t Spare =
      __atomic_add_fetch(&State.SpareSize, Size, __ATOMIC_RELAXED);
  // Accept 7/8 of the spare space, or every run would lengthen the file.
  if (usedEnd() + Spare - Spare / 8 <= load(State.KnownSize))
    return;
  std::uint64_t End = roundUp(usedEnd() + Spare, BlockSize);
  withFile([&](int File) {
    long Result = allocateBlocks(File, End - 1, End);
    if (Result == 0)
      raiseTo(State.KnownSize, End);
    return describeError(Result);
  });
}

/// Maps the part of the file that starts at Offset, which is mapped at Source.
char *FileSpace::mapAgain(const char *Source, std::uint64_t Offset,
                          std::uint64_t Size, char *Fixed) {
  char *Address = duplicateMapping(Source, Size, Fixed);
  if (!Address) // Valgrind cannot do that.
    withFile([&](int File) {
      Address = mapShared(File, Offset, Size, Fixed);
      return nullptr;
    });
  return Address ? Address : fail(Unmappable);
}

/// The start of the view that serves ranges which end at End.
char *FileSpace::view(std::uint64_t End, char **Views) {
  std::size_t Index = 0;
  while (FileState::SmallestView << Index < End)
    ++Index;
  if (char *Known = load(Views[Index]))
    return Known;
  std::uint64_t Size = FileState::SmallestView << Index;
  char *New = mapAgain(State.Views[0], 0, Size, nullptr);
  if (!New)
    return nullptr;
  char *First = publish(Views[Index], New);
  if (First != New) // Any number of threads may have got here at once.
    unmap(New, Size);
  return First;
}

char *FileSpace::at(std::uint64_t Offset, std::uint64_t Size) {
  if (!header())
    return nullptr;
  std::uint64_t End = usedEnd();
  if (Offset < sizeof(FileHeader) || Offset % RecordAlignment || Offset > End ||
      Size > End - Offset || End > MaxFileSize)
    return failAsDamaged();
  End = Offset + Size;
  // Believe that others have made the file longer only if the kernel agrees.
  if (End > load(State.KnownSize) && !populate(End - 1, End))
    return failAsDamaged();
  char *View = view(End, State.Views);
  return View ? View + Offset : nullptr;
}

char *FileSpace::atAfresh(std::uint64_t Offset, std::uint64_t Size) {
  char *View =
      at(Offset, Size) ? view(Offset + Size, State.FreshViews) : nullptr;
  return View ? View + Offset : nullptr;
}

bool FileSpace::mapOver(char *Address, std::uint64_t Offset,
                        std::uint64_t Size) {
  const char *Source = at(Offset, Size);
  return Source && mapAgain(Source, Offset, Size, Address);
}

} // namespace profcc::runtime
