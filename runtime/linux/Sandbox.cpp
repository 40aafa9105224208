#include "runtime/linux/Sandbox.h"

#include "runtime/linux/Descriptors.h"
#include "runtime/linux/System.h"

#include <linux/prctl.h>

namespace profcc::runtime {

unsigned long countFilters(unsigned long Earlier) {
  if (systemCall(SYS_prctl, PR_GET_SECCOMP) <= 0)
    return 0;
  unsigned long Count = 1;
  if (Earlier) // A container starts every process with a filter.
    withOwnDescriptors([&] {
      constexpr std::size_t Capacity = 8192;
      ByteBuffer Buffer;
      Text Name = "Seccomp_filters:\t";
      Text Status = readFile("/proc/thread-self/status",
                             Buffer.extend(Capacity), Capacity);
      if (std::size_t At = Status.find(Name); At < Status.Size)
        Count = Status.from(At + Name.Size).number();
    });
  return Count;
}

} // namespace profcc::runtime
