// Counts the target of an indirect call whose key is not where the caller's
// inline code looked first. format/file/TargetKeys.h explains the scheme.

#include "format/file/TargetKeys.h"

/// Only this thread writes to the table, but a signal handler may do so between
/// any two instructions. So each change is atomic.
extern "C" void __profcc_search_targets(std::uint64_t *Table,
                                        std::uint64_t Pairs,
                                        std::uint64_t First,
                                        std::uint64_t Key) {
  std::uint64_t &InUse = Table[-1];
  for (std::uint64_t Step = 0; Step < Pairs; ++Step) {
    std::uint64_t *Pair = Table + 2 * ((First + Step) & (Pairs - 1));
    if (std::uint64_t Found = Pair[0]; Found == 0) {
      // The reader finds this call in the difference from the site's count.
      if (InUse >= profcc::targets::capacityOf(Pairs))
        return;
      if (__atomic_compare_exchange_n(Pair, &Found, Key, false,
                                      __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
        __atomic_fetch_add(&InUse, 1, __ATOMIC_RELAXED);
    }
    if (Pair[0] == Key) {
      __atomic_fetch_add(&Pair[1], 1, __ATOMIC_RELAXED);
      return;
    }
  }
}
