#include "runtime/Refuge.h"

#include "runtime/Domain.h"

namespace profcc::runtime {

/// The counters follow it. Like a bank, it passes from thread to thread.
struct Refuge::Room {
  Room *Next;
  std::uint64_t Guests;
  std::uint32_t Thread; ///< 0 once it has been evacuated.

  char *counters() { return reinterpret_cast<char *>(this + 1); }
};

void addCounters(const char *From, char *To, std::size_t Size) {
  const auto *Counts = reinterpret_cast<const std::uint64_t *>(From);
  auto *Sums = reinterpret_cast<std::uint64_t *>(To);
  for (std::size_t I = 0; I < Size / sizeof *Counts; ++I)
    if (std::uint64_t Count = load(Counts[I]))
      Sums[I] += Count;
}

char *Refuge::admit(std::uint32_t Thread, std::size_t Size) {
  for (Room *Each = load(Rooms); Each; Each = Each->Next) {
    std::uint32_t Last = load(Each->Thread);
    if (Last && isThreadGone(Last) &&
        compareAndSwap(Each->Thread, Last, Thread)) {
      increment(Each->Guests);
      return Each->counters();
    }
  }
  auto *New = reinterpret_cast<Room *>(mapPrivate(sizeof(Room) + Size));
  if (!New)
    return nullptr;
  New->Guests = 1;
  New->Thread = Thread;
  while (!compareAndSwap(Rooms, New->Next, New))
    continue;
  return New->counters();
}

std::uint64_t Refuge::evacuate(char *Counters, std::size_t Size) {
  std::uint64_t Complete = 0;
  for (Room *Each = load(Rooms); Each; Each = Each->Next) {
    std::uint64_t Guests = load(Each->Guests);
    std::uint32_t Last =
        __atomic_exchange_n(&Each->Thread, 0, __ATOMIC_ACQ_REL);
    if (!Last)
      continue;
    Complete += isThreadGone(Last) ? Guests : Guests - 1;
    addCounters(Each->counters(), Counters, Size);
  }
  return Complete;
}

} // namespace profcc::runtime
