#include "runtime/live/FileSpace.h"

#include "runtime/linux/Descriptors.h"
#include "runtime/process/Process.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/uio.h>

using namespace profcc::layout;

namespace profcc::runtime {
namespace {

/// The file grows by a quarter at a time, up to this.
constexpr std::uint64_t MaxGrowth = 16 << 20;
/// Securing blocks through the mapping brings in and dirties their pages. Up to
/// this size that costs less than opening the file.
constexpr std::uint64_t FewPages = 4 * PageSize;

constexpr char Damaged[] = "the profile is damaged";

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

const char *checkSignature(int File, std::uint64_t FileSize) {
  Signature Found;
  // Any number of processes may do this at once, as they write the same.
  if (FileSize == 0)
    return describeError(
        withoutSignal(systemCall(SYS_pwrite64, File, &Found, sizeof Found, 0)));
  long Size = systemCall(SYS_pread64, File, &Found, sizeof Found, 0);
  if (Size < 0)
    return describeError(Size);
  if (Size != sizeof Found || Found.Magic != Signature::ExpectedMagic)
    return "not a profile";
  if (Found.Version > Signature::CurrentVersion)
    return "the profile has a newer version";
  if (Found.Version != Signature::CurrentVersion ||
      (FileSize > sizeof Found && FileSize < sizeof(FileHeader)))
    return Damaged;
  return nullptr;
}

} // namespace

FileSpace::FileSpace(Process &Owner)
    : Shared(*Owner.Shared), State(Owner.File) {}

std::nullptr_t FileSpace::fail(const char *Cause) {
  if (!Failure)
    Failure = Cause;
  return nullptr;
}

std::nullptr_t FileSpace::failAsDamaged() { return fail(Damaged); }

FileHeader *FileSpace::header() {
  return Failure ? nullptr
                 : reinterpret_cast<FileHeader *>(load(State.Views[0]));
}

std::uint64_t FileSpace::usedEnd() {
  return sizeof(FileHeader) + load(header()->Used);
}

/// Opens the profile by its path and calls Work with the descriptor. Both
/// return the cause of their failure, or null.
const char *FileSpace::withFile(int Flags, FileUser Work, void *Context) {
  Flags |= O_RDWR | O_CLOEXEC | O_NOCTTY | O_NONBLOCK;
  if (Shared.IsPrivileged)
    Flags |= O_NOFOLLOW;
  auto Use = [&](int File) -> const char * {
    struct stat Status;
    if (long Result = systemCall(SYS_fstat, File, &Status))
      return describeError(Result);
    if (!S_ISREG(Status.st_mode))
      return "not a regular file";
    FileIdentity Identity{Status.st_dev, Status.st_ino};
    if (!Shared.Header)
      Shared.File = Identity;
    else if (Identity != Shared.File)
      return "the profile was replaced while the program ran";
    raiseTo(State.KnownSize, Status.st_size);
    if (Status.st_blocks * 512 >= Status.st_size)
      raiseTo(State.ReservedSize, Status.st_size);
    store(State.IsOutOfReach, false);
    return Work(Context, File);
  };
  const char *Cause = nullptr;
  store(State.IsOutOfReach, true);
  long Result = withOwnDescriptors([&] {
    long File = systemCall(SYS_openat, AT_FDCWD, Shared.Path.Data, Flags, 0666);
    Cause = File < 0 ? describeError(File) : Use(File);
    if (File >= 0)
      systemCall(SYS_close, File);
  });
  return Result < 0 ? describeError(Result) : Cause;
}

/// Every image has a copy of the runtime, so the template is kept short.
template <typename Function>
const char *FileSpace::withFile(int Flags, Function Work) {
  auto Call = [](void *Context, int File) -> const char * {
    return (*static_cast<Function *>(Context))(File);
  };
  return withFile(Flags, Call, &Work);
}

void FileSpace::attach() {
  fail(withFile(Shared.Header ? 0 : O_CREAT,
                [&](int File) { return attach(File); }));
}

const char *FileSpace::attach(int File) {
  // This spares a write to the inode, where it is allowed.
  systemCall(SYS_fcntl, File, F_SETFL, O_NOATIME);
  const char *Cause = checkSignature(File, State.KnownSize);
  if (!Cause && State.KnownSize < sizeof(FileHeader))
    Cause = reserve(File, 0, sizeof(FileHeader));
  if (Cause)
    return Cause;
  char *View = mapShared(File, 0, FileState::SmallestView);
  if (!View)
    return "the profile cannot be mapped into memory";
  // If the file was truncated, growing it would make lost counts read as zero.
  auto *Header = reinterpret_cast<FileHeader *>(View);
  std::uint64_t Used = load(Header->Used);
  long Size = systemCall(SYS_lseek, File, 0, SEEK_END);
  if (Size < 0 || Used > Size - sizeof(FileHeader))
    return Damaged;
  raiseTo(State.KnownSize, Size);
  // Copying a profile may turn its zeros into holes.
  if (std::uint64_t End = sizeof(FileHeader) + Used; End > State.ReservedSize) {
    long Result = allocateBlocks(File, 0, End);
    if (Result != -EOPNOTSUPP && Result < 0)
      return describeError(Result);
    raiseTo(State.ReservedSize, End);
  }
  State.Views[0] = View;
  publish(Shared.Header, Header);
  return nullptr;
}

/// Allocates disk blocks for the bytes from Start to End; those before Start
/// have them already. Opening the file is the slowest part of adding a bank, so
/// this allocates more than is needed if it can.
const char *FileSpace::reserve(int File, std::uint64_t Start,
                               std::uint64_t End) {
  std::uint64_t Ahead = End / 4 < MaxGrowth ? End / 4 : MaxGrowth;
  std::uint64_t Wanted = roundUp(End + Ahead, 2 * BlockSize);
  long Result = allocateBlocks(File, Start, Wanted);
  if (Result < 0) {
    Wanted = End;
    Result = Result == -EOPNOTSUPP ? appendZeros(File, End)
                                   : allocateBlocks(File, Start, End);
  }
  if (Result < 0)
    return describeError(Result);
  raiseTo(State.KnownSize, Wanted);
  raiseTo(State.ReservedSize, Wanted);
  return nullptr;
}

/// Gives blocks to a range through the mapping, which fails if the disk is full
/// or the file too short.
bool FileSpace::populate(std::uint64_t Start, std::uint64_t End) {
  char *View = view(End);
  if (!View || !makeWritable(View + Start, End - Start))
    return false;
  raiseTo(State.KnownSize, roundUp(End, PageSize) - PageSize);
  return true;
}

/// Makes the bytes from the end of the used ones, Start, up to End safe to use.
bool FileSpace::secure(std::uint64_t Start, std::uint64_t End) {
  if (End <= load(State.ReservedSize))
    return true;
  if (End <= load(State.KnownSize) &&
      (End - Start <= FewPages || load(State.IsOutOfReach)) &&
      populate(Start, End))
    return true;
  const char *Cause =
      withFile(0, [&](int File) { return reserve(File, Start, End); });
  // Another process may have made the file longer than we know. The page after
  // the range shows that, as the file may end in the middle of a page.
  if (Cause &&
      !populate(Start, End <= load(State.KnownSize) ? End : End + PageSize))
    fail(Cause);
  return !Failure;
}

std::uint64_t FileSpace::take(std::uint64_t Size, std::uint64_t Alignment) {
  FileHeader *Header = header();
  if (!Header)
    return 0;
  Size = roundUp(Size, Alignment);
  for (std::uint64_t Used = load(Header->Used);;) {
    std::uint64_t End = sizeof(FileHeader) + Used;
    std::uint64_t Offset = roundUp(End, Alignment);
    if (Used > MaxFileSize || Offset + Size > MaxFileSize)
      fail("the profile has reached the limits of its format");
    if (Failure || !secure(End, Offset + Size))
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
    withFile(0, [&](int File) { return reserve(File, Start, Start + Size); });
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
  withFile(0, [&](int File) {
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
    withFile(0, [&](int File) {
      Address = mapShared(File, Offset, Size, Fixed);
      return nullptr;
    });
  return Address ? Address : fail("the profile cannot be mapped into memory");
}

/// The start of the view that serves ranges which end at End.
char *FileSpace::view(std::uint64_t End) {
  std::size_t Index = 0;
  while (FileState::SmallestView << Index < End)
    ++Index;
  if (char *Known = load(State.Views[Index]))
    return Known;
  std::uint64_t Size = FileState::SmallestView << Index;
  char *New = mapAgain(State.Views[0], 0, Size, nullptr);
  if (!New)
    return nullptr;
  char *First = publish(State.Views[Index], New);
  if (First != New) // Any number of threads may have got here at once.
    systemCall(SYS_munmap, New, Size);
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
  char *View = view(End);
  return View ? View + Offset : nullptr;
}

bool FileSpace::mapOver(char *Address, std::uint64_t Offset,
                        std::uint64_t Size) {
  const char *Source = at(Offset, Size);
  return Source && mapAgain(Source, Offset, Size, Address);
}

} // namespace profcc::runtime
