#include "runtime/System.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>

namespace profcc::runtime {
namespace {

char *map(char *Fixed, std::size_t Size, int Flags, int File,
          std::uint64_t Offset) {
  long Result = systemCall(SYS_mmap, Fixed, Size, PROT_READ | PROT_WRITE,
                           Flags | (Fixed ? MAP_FIXED : 0), File, Offset);
  return Result < 0 ? nullptr : reinterpret_cast<char *>(Result);
}

} // namespace

Text::Text(const char *String) : Data(String) {
  while (String[Size])
    ++Size;
}

bool Text::startsWith(Text Prefix) const {
  if (Prefix.Size > Size)
    return false;
  for (std::size_t I = 0; I < Prefix.Size; ++I)
    if (Data[I] != Prefix.Data[I])
      return false;
  return true;
}

char *mapPrivate(std::size_t Size, char *Fixed) {
  return map(Fixed, Size, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

char *mapShared(int File, std::uint64_t Offset, std::size_t Size, char *Fixed) {
  std::size_t Lead = Offset % PageSize;
  char *Start = map(Fixed ? Fixed - Lead : nullptr, Lead + Size, MAP_SHARED,
                    File, Offset - Lead);
  if (!Start)
    return nullptr;
  // Reading ahead would fill memory with pages of counters that nobody uses.
  systemCall(SYS_madvise, Start, Lead + Size, MADV_RANDOM);
  return Start + Lead;
}

Text readFile(const char *Path, char *Buffer, std::size_t Capacity) {
  long File = systemCall(SYS_openat, AT_FDCWD, Path, O_RDONLY | O_CLOEXEC);
  if (File < 0)
    return {};
  long Size = systemCall(SYS_read, File, Buffer, Capacity);
  systemCall(SYS_close, File);
  return Size < 0 ? Text() : Text(Buffer, Size);
}

long withoutSignal(long Result) {
  if (Result == -EPIPE || Result == -EFBIG) {
    int Signal = Result == -EPIPE ? SIGPIPE : SIGXFSZ;
    std::uint64_t Set = std::uint64_t{1} << (Signal - 1);
    timespec NoWait{};
    systemCall(SYS_rt_sigtimedwait, &Set, nullptr, &NoWait, sizeof Set);
  }
  return Result;
}

SignalBlock::SignalBlock() {
  // A sandbox may answer a system call through its SIGSYS handler.
  std::uint64_t Set = ~(std::uint64_t{1} << (SIGSYS - 1));
  systemCall(SYS_rt_sigprocmask, SIG_BLOCK, &Set, &Saved, sizeof Set);
}

SignalBlock::~SignalBlock() {
  systemCall(SYS_rt_sigprocmask, SIG_SETMASK, &Saved, nullptr, sizeof Saved);
}

} // namespace profcc::runtime
