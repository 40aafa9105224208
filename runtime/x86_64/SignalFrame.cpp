#include "runtime/machine/SignalScan.h"

namespace profcc::runtime {

const std::size_t FrameSize =
    offsetof(ucontext_t, uc_sigmask) + sizeof(std::uint64_t);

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

} // namespace profcc::runtime
