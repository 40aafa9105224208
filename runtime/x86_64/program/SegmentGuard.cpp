// The interceptor that only code with segment addressing needs. Such code names
// PROFCC_INTERCEPTORS, which brings in this file and, through it, the others.

#include "runtime/interface/Contract.h"
#include "runtime/program/Interceptors.h"

#include <asm/prctl.h>
#include <cstdint>
#include <sys/syscall.h>
#include <unistd.h>

extern "C" void requireInterceptors() asm(PROFCC_INTERCEPTORS);
extern "C" void requireInterceptors() { __profcc_thread_interceptors(); }

/// After code that was not compiled by profcc had moved %gs, every count would
/// go astray in the program's memory. Stopping is the lesser harm.
extern "C" [[gnu::weak, gnu::visibility("default")]] int
arch_prctl(int Request, std::uintptr_t Argument) {
  if (Request == ARCH_SET_GS && __profcc_counts_with_segment()) {
    static constexpr char Message[] =
        "profcc: error: the program sets %gs, which its counters use; compile "
        "it with --prof-addressing=thread-local\n";
    syscall(SYS_write, STDERR_FILENO, Message, sizeof Message - 1);
    _exit(1);
  }
  return static_cast<int>(syscall(SYS_arch_prctl, Request, Argument));
}
