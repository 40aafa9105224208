// Takes out the calls that set a flag, once it is set.
//
// One byte turns such a call into a test of eax, which does nothing that
// matters. Another thread runs either the old instruction or the new one, and
// both are right. But it takes three system calls to write to a page of code.
// So FlagCalls.S notes where needless calls come from, and only after a good
// many are the latest taken out.

#include "runtime/interface/x86_64/Sequences.h"
#include "runtime/linux/System.h"

#include <linux/futex.h>
#include <sys/mman.h>

namespace profcc::runtime {
namespace {

/// About as many calls as take the time of changing a few pages.
constexpr std::int32_t CallsPerRound = 2048;
constexpr std::uint8_t CallOpcode = 0xe8, TestOpcode = 0xa9;
constexpr std::uintptr_t CallSize = 5, CodePageSize = 4096;

} // namespace

#pragma GCC visibility push(hidden)
extern "C" {
/// Zero for good if the system does not let a program change its code.
std::int32_t __profcc_calls_left = CallsPerRound;
/// Their return addresses, or zero.
std::uintptr_t __profcc_recent_calls[PROFCC_RECENT_CALLS];
void __profcc_remove_calls();
}
#pragma GCC visibility pop

namespace {

/// Has the kernel add zero to a word, and wake nobody.
bool isWritable(std::uintptr_t Page) {
  return systemCall(SYS_futex, Page, FUTEX_WAKE_OP_PRIVATE, 0, 0, Page,
                    FUTEX_OP(FUTEX_OP_ADD, 0, FUTEX_OP_CMP_EQ, 0)) >= 0;
}

bool protect(std::uintptr_t Page, int More) {
  return systemCall(SYS_mprotect, Page, CodePageSize,
                    PROT_READ | PROT_EXEC | More) == 0;
}

/// Leaves the page as it found it, for a program that changes its code too.
bool removeCallsIn(std::uintptr_t Page) {
  bool WasWritable = isWritable(Page);
  if (!WasWritable && !protect(Page, PROT_WRITE))
    return false;
  for (std::uintptr_t &Recent : __profcc_recent_calls)
    if (std::uintptr_t Call = load(Recent) - CallSize;
        Call - Page < CodePageSize) {
      // A debugger may have put a breakpoint there.
      std::uint8_t Old = CallOpcode;
      compareAndSwap(*reinterpret_cast<std::uint8_t *>(Call), Old, TestOpcode);
      store(Recent, 0);
    }
  constexpr std::uintptr_t DiscardTranslations = 0x1002;
  askValgrind(DiscardTranslations, Page, CodePageSize);
  return WasWritable || protect(Page, 0);
}

} // namespace

void __profcc_remove_calls() {
  // No thread may protect a page while another writes to it.
  static bool IsBusy, IsRefused;
  SignalBlock Block;
  store(__profcc_calls_left, CallsPerRound);
  ignoreRaces(&__profcc_calls_left, sizeof __profcc_calls_left);
  ignoreRaces(__profcc_recent_calls, sizeof __profcc_recent_calls);
  if (bool No = false; !compareAndSwap(IsBusy, No, true))
    return;
  for (std::uintptr_t &Recent : __profcc_recent_calls)
    if (std::uintptr_t Return = load(Recent); Return && !IsRefused)
      IsRefused = !removeCallsIn((Return - CallSize) & -CodePageSize);
  if (IsRefused)
    store(__profcc_calls_left, 0);
  store(IsBusy, false);
}

} // namespace profcc::runtime
