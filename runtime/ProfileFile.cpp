#include "runtime/ProfileFile.h"

#include "runtime/Domain.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/uio.h>

using namespace profcc::layout;

namespace profcc::runtime {
namespace {

constexpr std::uint64_t MaxHeadroom = 1 << 20;
constexpr char Damaged[] = "the profile is damaged";
constexpr char Full[] = "the profile has reached the limits of its format";

template <typename T> Text bytesOf(const T &Object, std::size_t Size) {
  return {reinterpret_cast<const char *>(&Object), Size};
}

} // namespace

ProfileFile::~ProfileFile() {
  if (Descriptor >= 0)
    systemCall(SYS_close, Descriptor);
}

std::nullptr_t ProfileFile::fail(const char *Cause) {
  if (!Failed && !IsQuiet)
    Process.warn(Cause);
  Failed = true;
  return nullptr;
}

bool ProfileFile::check(long Result) {
  if (withoutSignal(Result) < 0)
    fail(describeError(Result));
  return !Failed;
}

FileIdentity ProfileFile::openPath(int Flags) {
  Flags |= O_RDWR | O_CLOEXEC | O_NOCTTY | O_NONBLOCK;
  if (Process.IsPrivileged)
    Flags |= O_NOFOLLOW;
  Descriptor = systemCall(SYS_openat, AT_FDCWD, Process.Path.Data, Flags, 0666);
  struct stat Status;
  if (!check(Descriptor) || !check(systemCall(SYS_fstat, Descriptor, &Status)))
    return {};
  if (!S_ISREG(Status.st_mode))
    fail("not a regular file");
  // This spares a write to the inode, where it is allowed.
  systemCall(SYS_fcntl, Descriptor, F_SETFL, O_NOATIME);
  FileIdentity Identity{Status.st_dev, Status.st_ino};
  if (!Process.Header || Identity == Process.File) {
    store(Process.KnownSize, Status.st_size);
    store(Process.HasHoles, Status.st_blocks * 512 < Status.st_size);
  }
  return Identity;
}

bool ProfileFile::checkSignature(std::uint64_t FileSize) {
  Signature Found;
  // Any number of processes may do this at once, as they write the same.
  if (FileSize == 0)
    return write(0, bytesOf(Found, sizeof Found));
  long Size = systemCall(SYS_pread64, Descriptor, &Found, sizeof Found, 0);
  if (!check(Size))
    return false;
  if (Size != sizeof Found || Found.Magic != Signature::ExpectedMagic)
    fail("not a profile");
  else if (Found.Version > Signature::CurrentVersion)
    fail("the profile has a newer version");
  else if (Found.Version != Signature::CurrentVersion ||
           (FileSize > sizeof Found && FileSize < sizeof(FileHeader)))
    fail(Damaged);
  return !Failed;
}

void ProfileFile::attach() {
  Process.File = openPath(O_CREAT);
  if (Failed || !checkSignature(Process.KnownSize) ||
      !grow(0, sizeof(FileHeader)))
    return;
  auto *Header =
      reinterpret_cast<FileHeader *>(map(0, sizeof(FileHeader), nullptr));
  if (!Header)
    return;
  // Growing a file that was cut short would pass off zeros as its lost counts.
  std::uint64_t Used = load(Header->Used);
  long Size = systemCall(SYS_lseek, Descriptor, 0, SEEK_END);
  if (check(Size) && Used <= Size - sizeof(FileHeader))
    Process.Header = Header;
  else
    fail(Damaged);
}

bool ProfileFile::isUsable() {
  Failed |= !Process.Header;
  return !Failed;
}

bool ProfileFile::open() {
  if (!Failed && Descriptor < 0 && openPath(0) != Process.File)
    fail("the profile was replaced while the program ran");
  return !Failed;
}

bool ProfileFile::holds(std::uint64_t Offset, std::uint64_t Size) {
  std::uint64_t End = sizeof(FileHeader) + load(Process.Header->Used);
  if (Offset < sizeof(FileHeader) || Offset % RecordAlignment || Offset > End ||
      Size > End - Offset)
    fail(Damaged);
  return !Failed;
}

bool ProfileFile::write(std::uint64_t Offset, Text Bytes) {
  for (std::size_t Done = 0; Done < Bytes.Size;) {
    long Size = systemCall(SYS_pwrite64, Descriptor, Bytes.Data + Done,
                           Bytes.Size - Done, Offset + Done);
    if (!check(Size ? Size : -ENOSPC))
      return false;
    Done += Size;
  }
  return true;
}

/// A store to a mapped page that has no disk block, on a full disk, is fatal.
/// This never changes a byte, so it may cover what another process has taken.
bool ProfileFile::reserve(std::uint64_t Offset, std::uint64_t Size) {
  long Result = systemCall(SYS_fallocate, Descriptor, 0, Offset, Size);
  return Result == -EOPNOTSUPP ? appendZeros(Offset + Size) : check(Result);
}

/// Reserves the bytes from Start to End. A call to the file system is the
/// dearest part of adding a bank, so it asks for some more, if that is to be
/// had.
bool ProfileFile::grow(std::uint64_t Start, std::uint64_t End) {
  auto IsReserved = [&] {
    return End <= load(Process.KnownSize) && !load(Process.HasHoles);
  };
  if (IsReserved() || !open() || IsReserved())
    return !Failed;
  if (End <= load(Process.KnownSize))
    return reserve(Start, End - Start);
  std::uint64_t Ahead = End / 8 < MaxHeadroom ? End / 8 : MaxHeadroom;
  std::uint64_t Wanted = roundUp(End + Ahead, 2 * BlockSize);
  if (withoutSignal(
          systemCall(SYS_fallocate, Descriptor, 0, Start, Wanted - Start)) < 0)
    return reserve(Start, End - Start);
  store(Process.KnownSize, Wanted);
  return !Failed;
}

bool ProfileFile::appendZeros(std::uint64_t End) {
  static char Zeros[BlockSize];
  iovec Block{Zeros, sizeof Zeros};
  for (;;) {
    long Size = systemCall(SYS_lseek, Descriptor, 0, SEEK_END);
    if (!check(Size) || static_cast<std::uint64_t>(Size) >= End)
      return !Failed;
    if (!check(
            systemCall(SYS_pwritev2, Descriptor, &Block, 1, 0, 0, RWF_APPEND)))
      return false;
  }
}

std::uint64_t ProfileFile::take(std::uint64_t Size, std::uint64_t Alignment) {
  Size = roundUp(Size, Alignment);
  std::uint64_t Used = load(Process.Header->Used);
  for (;;) {
    std::uint64_t End = sizeof(FileHeader) + Used;
    std::uint64_t Offset = roundUp(End, Alignment);
    if (Used > MaxFileSize || Offset + Size > MaxFileSize)
      fail(Full);
    if (Failed || !grow(End, Offset + Size))
      return 0;
    if (compareAndSwap(Process.Header->Used, Used,
                       Offset + Size - sizeof(FileHeader)))
      return Offset;
  }
}

std::uint64_t ProfileFile::find(RecordKind Kind, std::uint64_t Key,
                                std::size_t FixedSize) {
  if (!isUsable() || !open())
    return 0;
  std::uint64_t Offset = load(Process.Header->bucketOf(Key));
  for (std::uint64_t Length = 1; Offset; ++Length) {
    RecordHeader Found;
    if (!holds(Offset, sizeof Found) ||
        systemCall(SYS_pread64, Descriptor, &Found, sizeof Found, Offset) !=
            sizeof Found)
      break;
    if (Found.Kind == Kind && Found.Key == Key) {
      if (Found.Size < FixedSize || !holds(Offset, Found.Size))
        break;
      return Offset;
    }
    if (Length == MaxChainLength) {
      fail("the profile is damaged or has too many records");
      break;
    }
    Offset = Found.Next;
  }
  if (Offset)
    fail(Damaged);
  return 0;
}

std::uint64_t ProfileFile::add(RecordHeader &Head, std::size_t HeadSize,
                               std::size_t FixedSize, Text Tail) {
  std::uint64_t Offset = Failed ? 0 : take(Head.Size, RecordAlignment);
  if (!Offset || !write(Offset + FixedSize, Tail))
    return 0;
  std::uint64_t &Bucket = Process.Header->bucketOf(Head.Key);
  Head.Next = load(Bucket);
  do {
    // Another process may have added the same. Ours then stays unreachable.
    std::uint64_t Rival = find(Head.Kind, Head.Key, FixedSize);
    if (Rival || Failed || !write(Offset, bytesOf(Head, HeadSize)))
      return Rival;
  } while (!compareAndSwap(Bucket, Head.Next, Offset));
  return Offset;
}

char *ProfileFile::mapAlone(std::uint64_t Offset, std::size_t Size,
                            char *Fixed) {
  if (!open())
    return nullptr;
  char *Start = mapShared(Descriptor, Offset, Size, Fixed);
  return Start ? Start : fail("the profile cannot be mapped into memory");
}

char *ProfileFile::map(std::uint64_t Offset, std::size_t Size, char *Fixed) {
  // Copying a profile may turn its zeros into holes.
  if (Failed || (load(Process.HasHoles) && !(open() && reserve(Offset, Size))))
    return nullptr;
  constexpr std::size_t Span = Session::WindowSize;
  std::uint64_t Index = Offset / Span, Lead = Offset % Span;
  if (Fixed || Index >= Session::WindowCount || Lead + Size > Span)
    return mapAlone(Offset, Size, Fixed);
  char *Window = load(Process.Windows[Index]);
  if (!Window)
    Window =
        publish(Process.Windows[Index], mapAlone(Offset - Lead, Span, nullptr));
  return Failed ? nullptr : Window + Lead;
}

void ProfileFile::forgetWindowAt(const char *Area) {
  for (char *&Window : Process.Windows)
    if (Window && Window <= Area && Area < Window + Session::WindowSize)
      Window = nullptr;
}

char *ProfileFile::mapArea(std::uint64_t &Reference, const RecordHeader &Wanted,
                           char *Fixed) {
  if (!isUsable())
    return nullptr;
  if (!load(Reference)) {
    std::uint64_t New = take(Wanted.Size, BlockSize);
    char *Area = map(New, Wanted.Size, Fixed);
    if (!Area)
      return nullptr;
    *reinterpret_cast<RecordHeader *>(Area) = Wanted;
    if (publish(Reference, New) == New)
      return Area;
  }
  std::uint64_t Offset = load(Reference);
  if (Offset % BlockSize || !holds(Offset, Wanted.Size))
    return fail(Damaged);
  char *Area = map(Offset, Wanted.Size, Fixed);
  const auto *Found = reinterpret_cast<RecordHeader *>(Area);
  if (Found && (Found->Kind != Wanted.Kind || Found->Size != Wanted.Size ||
                Found->Key != Wanted.Key))
    return fail(Damaged);
  return Area;
}

std::uint64_t ProfileFile::tick() {
  std::uint64_t Now = currentTime();
  std::uint64_t Last = load(Process.Header->Clock);
  for (;;) {
    std::uint64_t Next = Now > Last ? Now : Last + 1;
    if (compareAndSwap(Process.Header->Clock, Last, Next))
      return Next;
  }
}

} // namespace profcc::runtime
