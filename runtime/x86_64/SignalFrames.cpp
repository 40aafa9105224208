// Finds out whether a signal handler is running, by the frame that the kernel
// pushed for it. Unwinding would be surer, but needs a library and its locks.

#include "runtime/Machine.h"

#include "runtime/linux/System.h"

#include <errno.h>
#include <signal.h>
#include <ucontext.h>

namespace profcc::runtime {
namespace {

/// How far up the stack to look.
constexpr std::uintptr_t MaxDepth = 16 * PageSize;
/// The part of a frame that is looked at.
constexpr std::size_t FrameSize =
    offsetof(ucontext_t, uc_sigmask) + sizeof(std::uint64_t);

/// Passes Address to sigprocmask with an invalid request. The kernel reads the
/// mask first, so it answers EINVAL only if the address is readable.
bool isReadable(std::uintptr_t Address) {
  constexpr int NoSuchRequest = -1;
  return systemCall(SYS_rt_sigprocmask, NoSuchRequest, Address, nullptr,
                    sizeof(std::uint64_t)) == -EINVAL;
}

bool looksLikeFrame(const ucontext_t &Frame) {
  constexpr std::uint16_t UserCodeSegment = 0x33;
  // The floating-point state follows the frame, after a little padding.
  std::uintptr_t Gap =
      reinterpret_cast<std::uintptr_t>(Frame.uc_mcontext.fpregs) -
      reinterpret_cast<std::uintptr_t>(&Frame);
  return Frame.uc_flags < 8 && !Frame.uc_link && Gap > FrameSize &&
         Gap < 1024 &&
         static_cast<std::uint16_t>(Frame.uc_mcontext.gregs[REG_CSGSFS]) ==
             UserCodeSegment;
}

/// Whether any handler was set up to run without blocking its signal.
bool hasUnblockedHandler() {
  struct {
    std::uintptr_t Handler, Flags, Restorer, Mask;
  } Action;
  for (int Signal = 1; Signal < NSIG; ++Signal)
    if (systemCall(SYS_rt_sigaction, Signal, nullptr, &Action,
                   sizeof Action.Mask) == 0 &&
        Action.Flags & SA_NODEFER)
      return true;
  return false;
}

} // namespace

bool isInSignalHandler(std::uint64_t BlockedSignals) {
  // Memcheck would complain of reading variables that were never set.
  if (isUnderValgrind())
    return false;
  auto Bottom = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  std::uintptr_t Readable = (Bottom / PageSize + 1) * PageSize;
  for (std::uintptr_t At = Bottom / 16 * 16 + 16; At < Bottom + MaxDepth;
       At += 16) {
    if (At + FrameSize > Readable) {
      if (!isReadable(Readable))
        return false;
      Readable += PageSize;
    }
    // The frame of a handler that has returned may still lie in a variable that
    // nobody has written to. While a handler runs, its signal is blocked.
    const auto &Frame = *reinterpret_cast<const ucontext_t *>(At);
    if (looksLikeFrame(Frame) &&
        (BlockedSignals & ~Frame.uc_sigmask.__val[0] || hasUnblockedHandler()))
      return true;
  }
  return false;
}

} // namespace profcc::runtime
