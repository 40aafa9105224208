#include "runtime/machine/SignalScan.h"

namespace profcc::runtime {

const std::size_t FrameSize =
    offsetof(ucontext_t, uc_mcontext.__reserved) + sizeof(std::uint64_t);

bool looksLikeFrame(const ucontext_t &Frame) {
  // The first record after the general registers is that of the floating-point
  // ones, which starts with a magic number and its size.
  constexpr std::uint64_t FloatingPointRecord = 528ULL << 32 | 0x46508001;
  std::uint64_t First = 0;
  __builtin_memcpy(&First, Frame.uc_mcontext.__reserved, sizeof First);
  return !Frame.uc_flags && !Frame.uc_link && First == FloatingPointRecord;
}

} // namespace profcc::runtime
