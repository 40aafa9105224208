#include "runtime/Banks.h"

#include "runtime/Domain.h"

using namespace profcc::layout;

namespace profcc::runtime {
namespace {

/// How many owners a thread asks the kernel about, if it may add a bank.
constexpr std::uint64_t FewProbes = 2;
constexpr std::size_t HeaderSize = sizeof(RecordHeader);

/// A ledger's fields that are not zero at first.
struct LedgerStart {
  RecordHeader Header;
  std::uint64_t Build;
  std::uint64_t Index;
};

} // namespace

struct Banks::Claimant {
  Owner Name;
  std::uintptr_t ThreadPointer;
  std::uint32_t ProcessId;

  bool mayFollow(Owner Last) const {
    if (Last.domain() != Name.domain())
      return !Last.Word;
    // After exec, the caller may be the owner already.
    bool IsCaller = Last.thread() == Name.thread() && !Last.isOnBehalf() &&
                    !Name.isOnBehalf();
    return IsCaller || isThreadGone(Last.thread());
  }
};

/// What this process knows of one slot. Only the slot's owner changes it.
struct Banks::Seat {
  Slot *InFile;
  char *Bank; ///< Where it is mapped, or null.
  // The thread that took it last, of those that shared this memory.
  std::uint64_t LastOwner;
  std::uintptr_t ThreadPointer;
  std::uint32_t ProcessId;

  bool take(const Claimant &Caller, Owner From) {
    std::uint64_t To = Caller.Name.after(From).Word;
    if (!compareAndSwap(InFile->Owner, From.Word, To))
      return false;
    store(ThreadPointer, Caller.ThreadPointer);
    store(ProcessId, Caller.ProcessId);
    store(LastOwner, To); // Whoever reads this also sees the other two.
    return true;
  }

  /// The last owner, if it had the caller's thread pointer in the caller's
  /// process, or else nobody. Such a thread has ended or is the caller.
  Owner predecessorOf(const Claimant &Caller) const {
    Owner Last{load(LastOwner)};
    bool IsSame = load(ThreadPointer) == Caller.ThreadPointer &&
                  load(ProcessId) == Caller.ProcessId &&
                  Last.domain() == Caller.Name.domain();
    return IsSame ? Last : Owner();
  }
};

struct Banks::Shelf {
  LedgerRecord *Ledger;
  Seat Seats[LedgerRecord::Capacity];
};

Banks *Banks::open(Session &Process, ProfileFile &File) {
  BuildRecord Build = describeBuild();
  for (Banks *Known = load(Process.Builds); Known; Known = Known->Next)
    if (Known->Id == Build.Header.Key)
      return Known;

  auto *Self = allocate<Banks>();
  if (!Self)
    return File.fail("out of memory");
  Self->Process = &Process;
  Self->Id = Build.Header.Key;
  Self->BankSize = HeaderSize + Build.CountersSize;
  Self->enter(File, Build);
  while (!compareAndSwap(Process.Builds, Self->Next, Self))
    continue;
  return Self;
}

void Banks::enter(ProfileFile &File, const BuildRecord &Build) {
  Section Modules = modulesSection();
  if (Modules.Size > MaxModulesSize || Build.CountersSize / 8 > MaxCounters ||
      Build.FlagsSize > MaxCounters)
    File.fail("the program is past the limits of the profile format");
  File.findOrAdd<BuildRecord>(Id, Build, {Modules.Start, Modules.Size});
  if (!shelf(File, 0) || !Build.FlagsSize)
    return;
  RecordHeader Wanted{RecordKind::Flags, HeaderSize + Build.FlagsSize, Id, 0};
  if (char *Area = File.mapArea(ledger()->Flags, Wanted))
    Flags = Area + HeaderSize;
  else
    recordLoss();
}

LedgerRecord *Banks::ledger() const {
  return Shelves[0] ? Shelves[0]->Ledger : nullptr;
}

Banks::Shelf *Banks::shelf(ProfileFile &File, std::uint64_t Index) {
  if (Shelf *Known = load(Shelves[Index]))
    return Known;
  auto *Ledger = File.map<LedgerRecord>(File.findOrAdd<LedgerRecord>(
      LedgerRecord::keyOf(Id, Index), LedgerStart{{}, Id, Index}));
  if (!Ledger)
    return nullptr;
  auto *New = allocate<Shelf>();
  if (!New)
    return File.fail("out of memory");
  New->Ledger = Ledger;
  for (std::size_t I = 0; I < LedgerRecord::Capacity; ++I)
    New->Seats[I].InFile = &Ledger->Slots[I];
  std::uint64_t Count = load(ShelfCount);
  while (Count <= Index && !compareAndSwap(ShelfCount, Count, Index + 1))
    continue;
  return publish(Shelves[Index], New);
}

Banks::Seat *Banks::seat(ProfileFile &File, std::uint64_t Number) {
  if (Number >= MaxBanks)
    return File.fail("the profile is damaged or has too many banks");
  Shelf *Found = shelf(File, Number / LedgerRecord::Capacity);
  return Found ? &Found->Seats[Number % LedgerRecord::Capacity] : nullptr;
}

template <typename Predicate> Banks::Seat *Banks::findSeat(Predicate Matches) {
  for (std::uint64_t I = 0; I < load(ShelfCount); ++I)
    if (Shelf *Each = load(Shelves[I]))
      for (Seat &Candidate : Each->Seats)
        if (Matches(Candidate))
          return &Candidate;
  return nullptr;
}

Banks::Claimant Banks::identifyCaller() const {
  std::uint32_t ProcessId = systemCall(SYS_getpid);
  std::uint32_t Thread = systemCall(SYS_gettid);
  // A child of vfork borrows its parent's thread, which keeps the bank after
  // the child has gone.
  if (ProcessId != Process->ProcessId && Thread == ProcessId)
    Thread = Process->ProcessId | Owner::OnBehalf;
  return {Owner::of(Process->Domain, Thread), threadPointer(), ProcessId};
}

/// The C library gives a new thread the stack of one that has ended. Following
/// suit needs no system call, and finds the bank mapped and its pages warm.
Banks::Seat *Banks::inheritSeat(const Claimant &Caller) {
  return findSeat([&](Seat &Candidate) {
    Owner Last = Candidate.predecessorOf(Caller);
    return Last.Word && Candidate.take(Caller, Last);
  });
}

/// All threads search from one cursor, which goes round the slots and stops at
/// each free one. So a run that needs no more banks than the last adds none.
///
/// To ask after every owner each time would take quadratic time. So meeting N
/// live owners allows an eighth more than N banks to be added with few probes.
Banks::Seat *Banks::takeFreeSeat(ProfileFile &File, const Claimant &Caller) {
  std::uint64_t Count = load(ledger()->SlotCount);
  std::uint64_t Limit =
      Count > FewProbes && Count < load(Allowance) ? FewProbes : Count;
  // A slot without a bank is the last resort, as the disk may be full.
  Seat *Spare = nullptr;
  Owner SpareOwner;
  for (std::uint64_t Seen = 0, Live = 0; Seen < Limit;) {
    std::uint64_t Cursor = load(ledger()->Cursor);
    Seat *Candidate = seat(File, Cursor % Count);
    if (!Candidate)
      return nullptr;
    Owner Last{load(Candidate->InFile->Owner)};
    if (!Caller.mayFollow(Last)) {
      Live += Last.domain() == Caller.Name.domain();
      if (Live + Live / 8 > load(Allowance))
        store(Allowance, Live + Live / 8);
    } else if (!load(Candidate->InFile->Bank) && hasCounters()) {
      Spare = Candidate;
      SpareOwner = Last;
    } else if (Candidate->take(Caller, Last)) {
      return Candidate;
    } else {
      continue;
    }
    compareAndSwap(ledger()->Cursor, Cursor, Cursor % Count + 1);
    ++Seen;
  }
  return Spare && Spare->take(Caller, SpareOwner) ? Spare : nullptr;
}

Banks::Seat *Banks::addSeat(ProfileFile &File, const Claimant &Caller) {
  for (;;) {
    std::uint64_t Count = load(ledger()->SlotCount);
    Seat *New = seat(File, Count);
    if (!New || (compareAndSwap(ledger()->SlotCount, Count, Count + 1) &&
                 New->take(Caller, Owner())))
      return New;
  }
}

Banks::Seat *Banks::takeSeat(ProfileFile &File, const Claimant &Caller) {
  if (!ledger())
    return nullptr;
  Seat *Taken = takeFreeSeat(File, Caller);
  return Taken ? Taken : addSeat(File, Caller);
}

bool Banks::mapBank(ProfileFile &File, Seat &Taken, char *Fixed) {
  char *Bank = File.mapArea(Taken.InFile->Bank,
                            {RecordKind::Bank, BankSize, Id, 0}, Fixed);
  if (Bank)
    Taken.Bank = Bank;
  return Bank;
}

void Banks::recordLoss() {
  if (ledger())
    increment(ledger()->Totals.Lost);
}

char *Banks::claim(ProfileFile &File) {
  Claimant Caller = identifyCaller();
  Seat *Taken = inheritSeat(Caller);
  if (!Taken)
    Taken = takeSeat(File, Caller);
  // An image that has only flags takes a slot just to show that it is running.
  if (!hasCounters())
    return nullptr;
  if (Taken && (Taken->Bank || mapBank(File, *Taken, nullptr)))
    return Taken->Bank + HeaderSize;

  recordLoss();
  return Bankless.admit(Caller.Name.thread(), BankSize - HeaderSize);
}

Banks::Seat *Banks::seatOf(const char *Counters) {
  return findSeat(
      [&](Seat &Each) { return Each.Bank == Counters - HeaderSize; });
}

void Banks::rescue(char *Counters) {
  if (!seatOf(Counters))
    return;
  if (std::uint64_t Saved = Bankless.evacuate(Counters, BankSize - HeaderSize))
    __atomic_fetch_sub(&ledger()->Totals.Lost, Saved, __ATOMIC_RELAXED);
}

void Banks::replaceAfterFork(ProfileFile &File, char *Counters) {
  Bankless.forget();
  if (!Counters)
    return;
  char *Bank = Counters - HeaderSize;
  Claimant Caller = identifyCaller();
  Seat *Old = seatOf(Counters);
  // Two loaded copies of one build share a bank, which is replaced once.
  if (Old && Old->predecessorOf(Caller).Word)
    return;
  if (Old)
    Old->Bank = nullptr;
  File.forgetWindowAt(Bank);
  Seat *New = Old ? takeSeat(File, Caller) : nullptr;
  if (New && mapBank(File, *New, Bank))
    return;
  recordLoss();
  if (Old)
    mapPrivate(BankSize, Bank);
}

} // namespace profcc::runtime
