// Counts the target of an indirect call whose key is not where the caller's
// inline code looked first. format/file/TargetKeys.h explains the scheme.

#include "format/file/TargetKeys.h"

namespace {

struct KeyedCount {
  std::uint64_t Key;
  std::uint64_t Count;
};

// Only this thread writes to the table, but a signal handler may do so between
// any two instructions. So each change is one instruction, and needs no lock.

[[gnu::always_inline]] inline void addOne(std::uint64_t &Count) {
  asm volatile("incq %0" : "+m"(Count));
}

/// Returns whether the pair was still empty, and now has Key.
[[gnu::always_inline]] inline bool takeIfEmpty(KeyedCount &Pair,
                                               std::uint64_t Key) {
  std::uint64_t Found = 0;
  asm volatile("cmpxchgq %2, %0" : "+m"(Pair.Key), "+a"(Found) : "r"(Key));
  return Found == 0;
}

} // namespace

extern "C" [[gnu::no_caller_saved_registers]] void
__profcc_count_target(KeyedCount *Table, std::uint64_t Pairs,
                      std::uint64_t First, std::uint64_t Key) {
  std::uint64_t &InUse = reinterpret_cast<std::uint64_t *>(Table)[-1];
  for (std::uint64_t Step = 0; Step < Pairs; ++Step) {
    KeyedCount &Pair = Table[(First + Step) & (Pairs - 1)];
    if (Pair.Key == 0) {
      // The reader finds this call in the difference from the site's count.
      if (InUse >= profcc::targets::capacityOf(Pairs))
        return;
      if (takeIfEmpty(Pair, Key))
        addOne(InUse);
    }
    if (Pair.Key == Key)
      return addOne(Pair.Count);
  }
}
