#include "runtime/threads/BankPool.h"

#include "runtime/linux/Failures.h"

using namespace profcc::layout;

namespace profcc::runtime {
namespace {

/// How many owners a short search asks the kernel about.
constexpr std::uint64_t FewChecks = 2;

/// The first fields of a ledger: the only ones that a new ledger has nonzero.
struct LedgerStart {
  RecordHeader Header;
  std::uint64_t Build;
  std::uint64_t Index;
};

char *countersOf(RecordHeader *Area) {
  return reinterpret_cast<char *>(Area + 1);
}

/// Whether the caller may take a slot that Last owns.
bool mayFollow(const Claimant &Caller, Owner Last) {
  if (Last.domain() != Caller.Name.domain())
    return !Last.Word;
  // The kernel may have given the id of the last owner to the caller.
  bool IsCaller = Last.thread() == Caller.Name.thread() && !Last.isOnBehalf() &&
                  !Caller.Name.isOnBehalf();
  return IsCaller || isThreadGone(Last.thread());
}

} // namespace

bool LocalSlot::take(const Claimant &Caller, Owner From) {
  std::uint64_t To = Caller.Name.after(From).Word;
  if (!compareAndSwap(InFile->Owner, From.Word, To))
    return false;
  store(ThreadPointer, Caller.ThreadPointer);
  store(ProcessId, Caller.ProcessId);
  store(LastOwner, To); // Whoever reads this also sees the other two.
  return true;
}

Owner LocalSlot::predecessorOf(const Claimant &Caller) const {
  Owner Last{load(LastOwner)};
  bool IsSame = load(ThreadPointer) == Caller.ThreadPointer &&
                load(ProcessId) == Caller.ProcessId &&
                Last.domain() == Caller.Name.domain();
  return IsSame ? Last : Owner();
}

BankPool *BankPool::open(Process &Owner) {
  BuildRecord Build = describeBuild();
  for (BankPool *Known = load(Owner.Builds); Known; Known = Known->Next)
    if (Known->Key == Build.Header.Key)
      return Known;

  auto *Self = allocate<BankPool>();
  if (!Self) {
    Owner.warn(OutOfMemory);
    return nullptr;
  }
  Self->Owner = &Owner;
  Self->Key = Build.Header.Key;
  Self->BankSize = sizeof(RecordHeader) + Build.CountersSize;
  Self->FlagsSize = Build.FlagsSize;
  LiveRecords File(Owner.File);
  Self->enter(File, Build);
  Owner.warn(File.failure());
  while (!compareAndSwap(Owner.Builds, Self->Next, Self))
    continue;
  return Self;
}

void BankPool::enter(LiveRecords &File, const BuildRecord &Build) {
  Section Modules = modulesSection();
  if (Modules.Size > MaxModulesSize || Build.CountersSize / 8 > MaxCounters ||
      Build.FlagsSize > MaxCounters)
    File.fail(PastLimits);
  if (!File.find<BuildRecord>(Key)) {
    // One block is for the small records, and one is lost to alignment.
    File.expect(Modules.Size + BankSize + Build.FlagsSize + 2 * BlockSize);
    File.findOrAdd<BuildRecord>(Key, Build, {Modules.Start, Modules.Size});
  }
  if (!ledgerAt(File, 0))
    return;
  if (hasCounters()) {
    Endings =
        File.findOrAdd<EndingsRecord>(Key, EndingsRecord{{}, Key, 0, 0, 0});
    File.keepSpare(Owner->Spare.bytesFor(BankSize));
  }
  if (!Build.FlagsSize)
    return;
  RecordHeader Wanted{RecordKind::Flags, sizeof Wanted + Build.FlagsSize, Key,
                      0};
  if (RecordHeader *Area = File.findOrAddArea(ledger()->Flags, Wanted))
    Flags = countersOf(Area);
  else
    recordLoss(File.failure());
}

void BankPool::destroy() {
  for (std::uint64_t I = 0; I < LedgerCount; ++I)
    unmap(Ledgers[I], sizeof(LocalLedger));
  unmap(this, sizeof *this);
}

LedgerRecord *BankPool::ledger() const {
  return Ledgers[0] ? Ledgers[0]->InFile : nullptr;
}

BankPool::LocalLedger *BankPool::ledgerAt(LiveRecords &File,
                                          std::uint64_t Index) {
  if (LocalLedger *Known = load(Ledgers[Index]))
    return Known;
  auto *InFile = File.findOrAdd<LedgerRecord>(LedgerRecord::keyOf(Key, Index),
                                              LedgerStart{{}, Key, Index});
  if (!InFile)
    return nullptr;
  auto *New = allocate<LocalLedger>();
  if (!New)
    return File.fail(OutOfMemory);
  New->InFile = InFile;
  for (std::size_t I = 0; I < LedgerRecord::Capacity; ++I)
    New->Slots[I].InFile = &InFile->Slots[I];
  raiseTo(LedgerCount, Index + 1);
  return publish(Ledgers[Index], New);
}

LocalSlot *BankPool::slotAt(LiveRecords &File, std::uint64_t Number) {
  if (Number >= MaxBanks)
    return File.fail(PastLimits);
  LocalLedger *Found = ledgerAt(File, Number / LedgerRecord::Capacity);
  return Found ? &Found->Slots[Number % LedgerRecord::Capacity] : nullptr;
}

LocalSlot *BankPool::slotOf(const char *Counters) {
  return findSlot([&](LocalSlot &Each) {
    RecordHeader *Bank = load(Each.Bank);
    return Bank && countersOf(Bank) == Counters;
  });
}

std::uint64_t BankPool::keyOf(KindIndex Kind) const {
  return ThreadKindRecord::keyOf(Key, Owner->Kinds[Kind]);
}

/// Fills in the slot's Bank and KindKey. If the slot has no bank in the file,
/// the caller must own it, and a bank is added for the given kind.
bool BankPool::locateBank(LiveRecords &File, LocalSlot &Slot,
                          std::uint64_t KindKey, bool MayBeSparse) {
  if (load(Slot.Bank))
    return true;
  RecordHeader *Bank = File.findOrAddArea(
      Slot.InFile->Bank, {RecordKind::Bank, BankSize, Key, KindKey},
      MayBeSparse);
  if (!Bank)
    return false;
  store(Slot.KindKey, Bank->Next);
  store(Slot.Bank, Bank);
  return true;
}

/// The C library gives a new thread the stack, and so the thread pointer, of
/// one that has ended. Taking over that thread's bank needs no system call, and
/// finds its pages in memory.
LocalSlot *BankPool::inheritSlot(const Claimant &Caller, KindIndex Kind) {
  std::uint64_t KindKey = hasCounters() ? keyOf(Kind) : 0;
  return findSlot([&](LocalSlot &Candidate) {
    if (load(Candidate.KindKey) != KindKey)
      return false;
    layout::Owner Last = Candidate.predecessorOf(Caller);
    return Last.Word && Candidate.take(Caller, Last);
  });
}

/// Goes round the slots for a free bank of the caller's kind. It starts where
/// the last search for that kind stopped.
///
/// Asking the kernel about every owner, for every new thread, would take
/// quadratic time. So when a full search has met N live owners, the next N / 8
/// searches give up after FewChecks. The price is up to an eighth more banks.
LocalSlot *BankPool::takeFreeSlot(LiveRecords &File, const Claimant &Caller,
                                  KindIndex Kind) {
  auto &[Record, Allowance] = Kinds[Kind];
  std::uint64_t &Cursor = hasCounters() ? Record->Cursor : ledger()->Cursor;
  std::uint64_t Allowed = load(Allowance), Live = 0;
  bool IsShort = Allowed && compareAndSwap(Allowance, Allowed, Allowed - 1);
  // A slot without a bank is the last resort, as the disk may be full.
  LocalSlot *Empty = nullptr;
  layout::Owner EmptyOwner;

  std::uint64_t Count = load(ledger()->SlotCount), First = load(Cursor);
  for (std::uint64_t I = 0; I < Count && !(IsShort && Live == FewChecks); ++I) {
    std::uint64_t Number = (First + I) % Count;
    LocalSlot *Candidate = slotAt(File, Number);
    if (!Candidate)
      return nullptr;
    // Read the owner first. If another thread takes the slot and adds a bank
    // after this, the owner has changed, and our compare-and-swap fails.
    layout::Owner Last{load(Candidate->InFile->Owner)};
    bool HasBank = load(Candidate->InFile->Bank);
    if (Candidate->IsHidden ||
        (Last.Word && Last.domain() != Caller.Name.domain()))
      continue;
    if (HasBank && !locateBank(File, *Candidate, 0))
      return nullptr;
    if (HasBank && hasCounters() &&
        load(Candidate->KindKey) != Record->Header.Key)
      continue;

    if (!mayFollow(Caller, Last)) {
      ++Live;
      store(Cursor, Number + 1);
    } else if (!HasBank && hasCounters()) {
      // The owner may have added a bank, of any kind, just before it ended.
      if (!load(Candidate->InFile->Bank)) {
        Empty = Candidate;
        EmptyOwner = Last;
      }
    } else if (Candidate->take(Caller, Last)) {
      store(Cursor, Number);
      return Candidate;
    }
  }
  if (!IsShort)
    store(Allowance, Live / 8);
  return Empty && Empty->take(Caller, EmptyOwner) ? Empty : nullptr;
}

LocalSlot *BankPool::addSlot(LiveRecords &File, const Claimant &Caller) {
  for (;;) {
    std::uint64_t Count = load(ledger()->SlotCount);
    LocalSlot *New = slotAt(File, Count);
    if (!New || (compareAndSwap(ledger()->SlotCount, Count, Count + 1) &&
                 New->take(Caller, layout::Owner())))
      return New;
  }
}

/// A slot that the caller owns, with a bank of its kind if the build has
/// counters. Null on failure.
LocalSlot *BankPool::takeSlot(LiveRecords &File, const Claimant &Caller,
                              KindIndex Kind) {
  if (!ledger())
    return nullptr;
  if (hasCounters() && !recordOf(Kind) &&
      !publish(Kinds[Kind].Record,
               File.findOrAdd<ThreadKindRecord>(
                   keyOf(Kind),
                   ThreadKindRecord{{}, Key, Owner->Kinds[Kind], 0, 0, {}})))
    return nullptr;
  LocalSlot *Taken = inheritSlot(Caller, Kind);
  if (!Taken)
    Taken = takeFreeSlot(File, Caller, Kind);
  if (!Taken)
    Taken = addSlot(File, Caller);
  if (!Taken || (hasCounters() && !locateBank(File, *Taken, keyOf(Kind),
                                              Caller.SurvivesFullDisk)))
    return nullptr;
  store(Taken->Kind, Kind);
  return Taken;
}

/// A server's forked workers all fail alike. Only the first of them says so.
void BankPool::recordLoss(const char *Cause) {
  bool IsFirst = !ledger() || __atomic_fetch_add(&ledger()->Totals.Lost, 1,
                                                 __ATOMIC_RELAXED) == 0;
  if (IsFirst || !Owner->IsForked)
    Owner->warn(Cause);
}

char *BankPool::claim(const Claimant &Caller, KindIndex Kind) {
  LiveRecords File(Owner->File);
  LocalSlot *Taken = takeSlot(File, Caller, Kind);
  // An image that has only flags takes a slot just to show that it is running.
  if (!hasCounters())
    return nullptr;
  if (Taken)
    return countersOf(Taken->Bank);
  recordLoss(File.failure());
  return Private.claim(Caller.Name.thread(), countersSize());
}

void BankPool::countThread(KindIndex Kind) {
  if (ThreadKindRecord *Record = recordOf(Kind))
    increment(Record->Threads);
}

void BankPool::release(const char *Counters) {
  if (LocalSlot *Own = slotOf(Counters)) {
    store(Own->LastOwner, 0);
    store(Own->InFile->Owner, 0);
  }
}

void BankPool::rescue(char *Counters) {
  if (!slotOf(Counters))
    return;
  if (std::uint64_t Saved = Private.moveTo(Counters, countersSize()))
    __atomic_fetch_sub(&ledger()->Totals.Lost, Saved, __ATOMIC_RELAXED);
}

void BankPool::replaceAfterFork(char *Counters) {
  Private.forget();
  if (!Counters)
    return;
  Claimant Caller = Owner->identifyCaller();
  LocalSlot *Old = slotOf(Counters);
  if (!Old) // Private memory, which fork has copied. Nobody will rescue it.
    return recordLoss(nullptr);
  // Two loaded copies of one build share a bank, which is replaced once.
  if (Old->predecessorOf(Caller).Word)
    return;

  LiveRecords File(Owner->File);
  RecordHeader *Bank = Old->Bank;
  auto *Address = reinterpret_cast<char *>(Bank);
  Old->Bank = nullptr;
  // If this process is itself a child of fork, Address belongs to the slot of
  // an ancestor's bank, and Old's own address in the view is untouched.
  bool WasInView = File.at(Old->InFile->Bank, BankSize) == Address;
  Old->IsHidden = true;
  LocalSlot *New = takeSlot(File, Caller, ForkedChild);
  Old->IsHidden = WasInView;
  if (New && File.mapOver(Address, New->InFile->Bank, BankSize)) {
    New->Bank = Bank;
    countThread(ForkedChild);
    return;
  }
  recordLoss(File.failure());
  mapPrivate(BankSize, Address);
}

} // namespace profcc::runtime
