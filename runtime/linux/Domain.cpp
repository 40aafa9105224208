#include "runtime/linux/Domain.h"

#include "format/file/Layout.h"
#include "runtime/linux/System.h"

#include <errno.h>
#include <fcntl.h>
#include <time.h>

namespace profcc::runtime {

void BootId::read() {
  Size = readFile("/proc/sys/kernel/random/boot_id", Data, sizeof Data).Size;
}

std::uint32_t currentDomain(const BootId &Boot) {
  char Namespace[40];
  long Size = systemCall(SYS_readlinkat, AT_FDCWD, "/proc/self/ns/pid",
                         Namespace, sizeof Namespace);
  if (Boot.Size && Size > 0)
    return layout::domainOf(Boot.Data, Boot.Size, Namespace, Size);
  layout::Hasher Unique;
  Unique.add(currentTime()).add(systemCall(SYS_getpid));
  return static_cast<std::uint32_t>(Unique.value()) | 1;
}

bool isThreadGone(std::uint32_t Thread) {
  // Signal 0 is not sent; the kernel only looks the thread up.
  return systemCall(SYS_tkill, Thread, 0) == -ESRCH;
}

std::uint64_t currentTime() {
  timespec Now{};
  systemCall(SYS_clock_gettime, CLOCK_REALTIME, &Now);
  return Now.tv_sec * std::uint64_t{1000000000} + Now.tv_nsec;
}

} // namespace profcc::runtime
