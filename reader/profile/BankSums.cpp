#include "reader/profile/BankSums.h"

#include "format/file/TargetKeys.h"
#include "reader/profile/Liveness.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <chrono>

using namespace llvm;
using namespace profcc::layout;

namespace profcc {
namespace {

using Words = std::vector<std::uint64_t>;

/// A key has a hash in its upper bits, so a module whose words are all small
/// has no key, whether it has a table or not.
KeyedTable tableOf(StoredModule &Module, ArrayRef<std::uint64_t> Bank) {
  const ModuleHeader &Header = Module.Header;
  // What is wrong with a description is reported when it is solved.
  if (!Module.Table && Header.CounterWidth == 8 &&
      any_of(Bank.slice(Module.Offset / 8, Header.CounterCount),
             targets::hashIn))
    Module.Table =
        expectedToOptional(
            findKeyedTable(Module.Payload, Header.CounterCount, Header.Version))
            .value_or(KeyedTable());
  return Module.Table.value_or(KeyedTable());
}

class BankReader {
public:
  BankReader(InputFile &File, StoredBuild &Build, bool IsOver)
      : File(File), Build(Build), IsOver(IsOver) {}

  Error run(ArrayRef<FoundLedger> Ledgers);

private:
  Expected<Located> locateArea(const Located &Ledger, std::uint64_t Offset,
                               RecordKind Kind, std::uint64_t Size);
  Error addSlot(const Located &Ledger, const Slot &Entry);
  Error addBank(const Located &Bank, bool IsLive, StoredCounts &Counts);
  Expected<Words> copyLiveBank(const Located &Bank);
  void takeKeyedTables(StoredCounts &Counts);
  Error readFlags(const FoundLedger &Ledger);
  Error countRunning(const Located &FirstLedger);

  bool mayBeRunning() const {
    return !IsOver && Build.Totals.Started > Build.Totals.Finished;
  }

  InputFile &File;
  StoredBuild &Build;
  bool IsOver;
  std::set<std::uint32_t> LiveProcesses;
};

Expected<Located> BankReader::locateArea(const Located &Ledger,
                                         std::uint64_t Offset, RecordKind Kind,
                                         std::uint64_t Size) {
  Expected<Located> Area = File.locate(Offset, "the ledger record at offset " +
                                                   Twine(Ledger.Offset));
  if (!Area)
    return Area;
  if (Area->Header.Kind != Kind || Area->Header.Key != Build.Record.Header.Key)
    return Ledger.fault("it refers to offset " + Twine(Offset) +
                        ", which does not hold its build's counters");
  if (Area->Header.Size - sizeof(RecordHeader) != Size)
    return Area->fault("it holds " +
                       Twine(Area->Header.Size - sizeof(RecordHeader)) +
                       " bytes of counters, and its build has " + Twine(Size));
  return Area;
}

/// Most counts are differences of counters. If this process is preempted in the
/// middle of a bank while its owner counts on, they can be far off. So the bank
/// is copied until two copies agree, and failing that the quickest is taken.
Expected<Words> BankReader::copyLiveBank(const Located &Bank) {
  constexpr int MaxCopies = 4;
  using Clock = std::chrono::steady_clock;
  Words Best;
  Clock::duration Shortest = Clock::duration::max();
  for (int Attempt = 0; Attempt < MaxCopies; ++Attempt) {
    Words Copy(Build.Record.CountersSize / 8);
    Clock::time_point Start = Clock::now();
    if (Error E = File.scan(Bank, [&](std::uint64_t At, auto Some) {
          copy(Some, Copy.begin() + At / 8);
        }))
      return E;
    Clock::duration Taken = Clock::now() - Start;
    if (Copy == Best)
      break;
    if (Taken < Shortest) {
      Shortest = Taken;
      Best = std::move(Copy);
    }
  }
  return Best;
}

/// Moves the pairs of the bank that was added last to Counts.Keyed. That leaves
/// zeros in the tables, to which the next bank's pairs can be added.
void BankReader::takeKeyedTables(StoredCounts &Counts) {
  for (auto [Index, Module] : enumerate(Build.Modules)) {
    KeyedTable Table = tableOf(Module, Counts.Counters);
    std::uint64_t At = Module.Offset / 8 + Table.FirstCounter;
    for (std::uint32_t Pair = 0; Pair < Table.Pairs; ++Pair) {
      std::uint64_t Key = std::exchange(Counts.Counters[At++], 0);
      std::uint64_t Count = std::exchange(Counts.Counters[At++], 0);
      if (Key != 0) {
        std::uint64_t &Sum = Counts.Keyed[{Index, Key}];
        Sum = SaturatingAdd(Sum, Count);
      }
    }
  }
}

Error BankReader::addBank(const Located &Bank, bool IsLive,
                          StoredCounts &Counts) {
  Counts.Counters.resize(Build.Record.CountersSize / 8);
  auto Add = [&](std::uint64_t At, ArrayRef<std::uint64_t> Some) {
    for (auto [Sum, Word] : zip(drop_begin(Counts.Counters, At / 8), Some))
      Sum = SaturatingAdd(Sum, Word);
  };
  if (IsLive) {
    Expected<Words> Copy = copyLiveBank(Bank);
    if (!Copy)
      return Copy.takeError();
    Add(0, *Copy);
  } else if (Error E = File.scan(Bank, Add)) {
    return E;
  }
  takeKeyedTables(Counts);
  return Error::success();
}

Error BankReader::addSlot(const Located &Ledger, const Slot &Entry) {
  std::optional<LiveThread> Live;
  if (mayBeRunning()) {
    Live = findLive({Entry.Owner});
    Build.Cut.HasUnseenOwner |= isUnseen({Entry.Owner});
  }
  if (Live)
    LiveProcesses.insert(Live->Process);
  if (!Entry.Bank)
    return Error::success();
  Expected<Located> Bank = locateArea(Ledger, Entry.Bank, RecordKind::Bank,
                                      Build.Record.CountersSize);
  if (!Bank)
    return Bank.takeError();
  StoredCounts &Counts = Build.Threads[Bank->Header.Next];
  if (Live) {
    ++Counts.Who.Running;
    Counts.Who.addName(Live->Name);
  }
  return addBank(*Bank, Live.has_value(), Counts);
}

Error BankReader::readFlags(const FoundLedger &Ledger) {
  std::uint64_t Size = Build.Record.FlagsSize;
  Expected<Located> Area =
      locateArea(Ledger.Where, Ledger.Record.Flags, RecordKind::Flags, Size);
  if (!Area)
    return Area.takeError();
  Build.FlagsRecords.emplace_back(Build.Profile, Area->Offset);
  Build.Flags.resize(Size);
  Error E = File.scan(*Area, [&](std::uint64_t Start, auto Some) {
    const auto *Bytes = reinterpret_cast<const std::uint8_t *>(Some.data());
    std::copy_n(Bytes, std::min(Some.size() * 8, Size - Start),
                &Build.Flags[Start]);
  });
  if (!E && any_of(Build.Flags, [](std::uint8_t Flag) { return Flag > 1; }))
    return Area->fault("a flag is neither 0 nor 1");
  return E;
}

/// A process that has reached exit since the ledger was first read was running
/// then, though its threads may be gone by now.
Error BankReader::countRunning(const Located &FirstLedger) {
  LedgerRecord Now;
  if (Error E = File.read(FirstLedger, Now))
    return E;
  const Tally &Then = Build.Totals;
  Build.Cut.Running =
      std::min(Then.Started - Then.Finished,
               LiveProcesses.size() + Now.Totals.Finished - Then.Finished);
  return Error::success();
}

Error BankReader::run(ArrayRef<FoundLedger> Ledgers) {
  const FoundLedger *First = find_if(
      Ledgers, [](const FoundLedger &Each) { return Each.Record.Index == 0; });
  if (First != Ledgers.end())
    static_cast<Tally &>(Build.Totals) = First->Record.Totals;
  for (const FoundLedger &Ledger : Ledgers)
    for (const Slot &Entry : Ledger.Record.Slots)
      if (Error E = addSlot(Ledger.Where, Entry))
        return E;
  if (First == Ledgers.end())
    return Error::success();
  if (First->Record.Flags)
    if (Error E = readFlags(*First))
      return E;
  return mayBeRunning() ? countRunning(First->Where) : Error::success();
}

} // namespace

Error readBanks(InputFile &File, ArrayRef<FoundLedger> Ledgers,
                StoredBuild &Build, bool IsOver) {
  return BankReader(File, Build, IsOver).run(Ledgers);
}

} // namespace profcc
