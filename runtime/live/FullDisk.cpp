#include "runtime/live/FullDisk.h"

#include "runtime/linux/Failures.h"
#include "runtime/threads/BankPool.h"

#include <errno.h>
#include <signal.h>
#include <sys/statfs.h>

extern "C"
    [[gnu::weak, gnu::visibility("default")]] decltype(sigaction) sigaction;

namespace profcc::runtime {
namespace {

Process *Guarded;

/// What rt_sigaction reads and writes, on every processor that we support.
struct KernelAction {
  std::uintptr_t Handler, Flags, Restorer, Mask;
};

std::uintptr_t handlerOfBusErrors() {
  KernelAction Present{};
  systemCall(SYS_rt_sigaction, SIGBUS, nullptr, &Present, sizeof Present.Mask);
  return Present.Handler;
}

/// Gives private memory to a page of a bank. Returns whether it was one.
bool replacePage(char *Address) {
  for (BankPool *Build = load(Guarded->Builds); Build; Build = Build->next()) {
    auto Holds = [&](LocalSlot &Slot) {
      char *Start = reinterpret_cast<char *>(load(Slot.Bank));
      return Start && Address >= Start &&
             Address < Start + sizeof *Slot.Bank + Build->countersSize();
    };
    if (!Build->findSlot(Holds))
      continue;
    Build->recordLoss(describeError(-ENOSPC));
    return mapPrivate(SizeOfPage,
                      Address - reinterpret_cast<std::uintptr_t>(Address) %
                                    SizeOfPage);
  }
  return false;
}

void onBusError(int Signal, siginfo_t *Cause, void *) {
  if (Cause->si_code > 0 && replacePage(static_cast<char *>(Cause->si_addr)))
    return;
  // It is the program's own, and ends it as it would have without the guard.
  KernelAction Default{};
  systemCall(SYS_rt_sigaction, Signal, &Default, nullptr, sizeof Default.Mask);
  systemCall(SYS_tkill, systemCall(SYS_gettid), Signal);
}

} // namespace

bool hasAmpleRoom(int File, std::uint64_t Size) {
  constexpr std::uint64_t Margin = 4;
  struct statfs System;
  return systemCall(SYS_fstatfs, File, &System) == 0 &&
         System.f_bavail * System.f_bsize / Margin > Size + (1 << 30);
}

void guardAgainstFullDisk(Process &Owner, std::uint64_t Coming) {
  if (load(Owner.File.ReservedSize) + Coming < AlwaysReserved || !sigaction ||
      load(Owner.Guard) || handlerOfBusErrors())
    return;
  static constexpr struct sigaction Action = [] {
    struct sigaction Guard{};
    Guard.sa_sigaction = onBusError;
    Guard.sa_flags = SA_SIGINFO;
    return Guard;
  }();
  store(Guarded, &Owner);
  // A sanitizer may put a handler of its own in front of ours.
  if (sigaction(SIGBUS, &Action, nullptr) == 0)
    store(Owner.Guard, handlerOfBusErrors());
}

bool isGuarded(const Process &Owner, std::uint64_t BlockedSignals) {
  return load(Owner.Guard) && !(BlockedSignals >> (SIGBUS - 1) & 1) &&
         handlerOfBusErrors() == load(Owner.Guard);
}

} // namespace profcc::runtime
