#include "runtime/profile/Folding.h"

#include "format/file/TargetKeys.h"
#include "runtime/linux/Failures.h"
#include "runtime/profile/ShareFolding.h"

using namespace profcc::layout;

namespace profcc::runtime {
namespace {

using Word = std::uint64_t;
constexpr Word AfterHeader = sizeof(RecordHeader);

/// A record of the live file.
struct Entry {
  Word Offset;
  RecordHeader Header;
  /// The first word after the header, which is where a record names its build.
  Word Build;
};

/// A keyed table, by the words of a bank.
struct Table {
  Word First, Pairs;
};

/// Adds one build of a live file to a profile.
class BuildFolder {
public:
  BuildFolder(RecordFile &Profile, RecordFile &Live, const Entry &Where)
      : Profile(Profile), Live(Live), Key(Where.Header.Key),
        Build(Live.get<BuildRecord>(Where.Offset)) {}

  void run(const Entry &Where, const ByteBuffer &Records);

private:
  Word copy(const Entry &From, Word Zeroed = 0, Word ZeroedEnd = 0);
  Word ledger(Word Index);
  void findTables(Word Offset, Word End);
  void addExecution(const Entry &From);
  void addKind(const Entry &From);
  Word bankOf(Word Kind);
  void addBank(Word Bank, Word *Sum, Word *Keyed);
  void addFlags(Word Area);
  template <typename Function>
  void forEachSlot(RecordFile &File, Function Visit);
  template <typename Function> void forEachTable(Function Visit) {
    for (std::size_t I = 0; I < Tables.Size / sizeof(Table); ++I)
      Visit(Tables.as<Table>()[I]);
  }

  RecordFile &Profile, &Live;
  Word Key;
  BuildRecord Build;
  Word FirstLedger = 0; ///< In the profile.
  ByteBuffer Tables, Scratch;
  /// A word for each counter and then each flag, if the run has shares.
  ByteBuffer Total;
};

/// The profile's record like From. If there is none, From is copied, but for
/// the bytes from Zeroed to ZeroedEnd, to which the caller is going to add.
Word BuildFolder::copy(const Entry &From, Word Zeroed, Word ZeroedEnd) {
  if (Word Known = Profile.find(From.Header.Kind, From.Header.Key))
    return Known;
  constexpr Word Piece = 1 << 20;
  Word New = Profile.add(From.Header), Size = From.Header.Size;
  for (Word At = AfterHeader; At < Size && !Profile.failure(); At += Piece) {
    Scratch.Size = 0;
    Profile.write(New + At,
                  Live.read(From.Offset + At,
                            Size - At < Piece ? Size - At : Piece, Scratch));
  }
  for (; Zeroed < ZeroedEnd; Zeroed += sizeof(Word))
    Profile.put(New + Zeroed, 0);
  return New;
}

Word BuildFolder::ledger(Word Index) {
  Word LedgerKey = LedgerRecord::keyOf(Key, Index);
  Word Offset = Profile.find(RecordKind::Ledger, LedgerKey);
  if (!Offset) {
    Offset =
        Profile.add({RecordKind::Ledger, sizeof(LedgerRecord), LedgerKey, 0});
    Profile.put(Offset + offsetof(LedgerRecord, Build), Key);
    Profile.put(Offset + offsetof(LedgerRecord, Index), Index);
  }
  return Offset;
}

/// Calls Visit with the bank of each slot that has one, and its kind of thread.
template <typename Function>
void BuildFolder::forEachSlot(RecordFile &File, Function Visit) {
  for (Word Index = 0; Index < MaxLedgers; ++Index) {
    Word Ledger =
        File.find(RecordKind::Ledger, LedgerRecord::keyOf(Key, Index));
    if (!Ledger)
      return;
    Slot Slots[LedgerRecord::Capacity];
    File.read(Ledger + offsetof(LedgerRecord, Slots), Slots, sizeof Slots);
    for (const Slot &Each : Slots) {
      if (!Each.Bank)
        continue;
      auto Bank = File.get<RecordHeader>(Each.Bank);
      if (Bank.Kind != RecordKind::Bank || Bank.Key != Key ||
          Bank.Size != AfterHeader + Build.CountersSize)
        return File.failAsDamaged();
      Visit(Each, Bank.Next);
    }
  }
}

/// Goes through the modules, which lie in the live file from Start to End.
void BuildFolder::findTables(Word Start, Word End) {
  for (Word At = Start; At + sizeof(ModuleHeader) <= End && !Live.failure();) {
    auto Module = Live.get<ModuleHeader>(At);
    if (Module.Magic != ModuleHeader::ExpectedMagic) {
      At += alignof(ModuleHeader);
      continue;
    }
    auto Tail = Live.get<targets::PayloadTail>(
        At + sizeof Module + Module.PayloadSize - sizeof(targets::PayloadTail));
    Table Found{Build.offsetOf(Module, At - Start) / 8 + Tail.FirstCounter,
                Tail.Pairs};
    if (Tail.Magic == targets::PayloadTail::ExpectedMagic &&
        Found.First + 2 * Found.Pairs <= Build.CountersSize / 8)
      Tables.append(bytesOf(Found));
    At += Module.totalSize();
  }
}

void BuildFolder::addExecution(const Entry &From) {
  auto Record = Live.get<ExecutionRecord>(From.Offset);
  Word Listed = FirstLedger + offsetof(LedgerRecord, Executions);
  if (Word Known = Profile.find(From.Header.Kind, From.Header.Key)) {
    Profile.addTo(Known + offsetof(ExecutionRecord, Runs), Record.Runs);
  } else if (Profile.get<Word>(Listed) < MaxExecutions) {
    copy(From);
    Profile.addTo(Listed, 1);
  } else {
    Profile.addTo(FirstLedger + offsetof(LedgerRecord, Totals.UnlistedRuns),
                  Record.Runs);
  }
}

/// The profile's bank for a kind of thread, which is added if there is none.
Word BuildFolder::bankOf(Word Kind) {
  Word Bank = 0;
  forEachSlot(Profile, [&](const Slot &Each, Word ItsKind) {
    if (ItsKind == Kind && !Each.Owner)
      Bank = Each.Bank;
  });
  if (Bank)
    return Bank;
  Word SlotCount = FirstLedger + offsetof(LedgerRecord, SlotCount);
  auto Number = Profile.get<Word>(SlotCount);
  if (Number >= MaxBanks)
    Profile.fail(PastLimits);
  Profile.put(SlotCount, Number + 1);
  Bank = Profile.add(
      {RecordKind::Bank, AfterHeader + Build.CountersSize, Key, Kind});
  Profile.write(ledger(Number / LedgerRecord::Capacity) +
                    offsetof(LedgerRecord, Slots) +
                    Number % LedgerRecord::Capacity * sizeof(Slot),
                bytesOf(Slot{0, Bank}));
  return Bank;
}

/// Adds a bank of the live file to Sum, and the pairs of its tables to those in
/// Keyed. Both are laid out as a bank is.
void BuildFolder::addBank(Word Bank, Word *Sum, Word *Keyed) {
  constexpr Word Piece = 8 * BlockSize;
  Word Start = Bank + AfterHeader, End = Start + Build.CountersSize;
  for (Word At = Start; (At = Live.skipHole(At) & -8) < End; At += Piece) {
    Scratch.Size = 0;
    Text Some = Live.read(At, End - At < Piece ? End - At : Piece, Scratch);
    Word *Into = Sum + (At - Start) / 8;
    for (std::size_t I = 0; I < Some.Size / 8; ++I)
      if (Word Count = Scratch.as<Word>()[I])
        Into[I] = saturatingSum(Into[I], Count);
  }
  forEachTable([&](Table Each) {
    Word *From = Sum + Each.First, *Into = Keyed + Each.First;
    for (Word Pair = 0; Pair < Each.Pairs; ++Pair, From += 2) {
      // A key that finds no room shows as a call to some other target.
      for (Word Step = 0; From[0] && Step < Each.Pairs; ++Step) {
        Word *Found = Into + (targets::hashIn(From[0]) + Step) % Each.Pairs * 2;
        if (Found[0] && Found[0] != From[0])
          continue;
        Found[0] = From[0];
        Found[1] = saturatingSum(Found[1], From[1]);
        break;
      }
      if (From[0] || From[1])
        From[0] = From[1] = 0;
    }
  });
}

void BuildFolder::addKind(const Entry &From) {
  auto Kind = Live.get<ThreadKindRecord>(From.Offset);
  Word Record = copy(From, offsetof(ThreadKindRecord, Threads),
                     offsetof(ThreadKindRecord, Name));
  Profile.addTo(Record + offsetof(ThreadKindRecord, Threads), Kind.Threads);
  if (!Profile.get<char>(Record + offsetof(ThreadKindRecord, Name)))
    Profile.write(Record + offsetof(ThreadKindRecord, Name),
                  bytesOf(Kind.Name));

  const Word Size = Build.CountersSize;
  ByteBuffer Memory;
  auto *Sum = reinterpret_cast<Word *>(Memory.extend(2 * Size));
  if (!Sum)
    return Profile.fail(OutOfMemory);
  Word *Keyed = Sum + Size / 8;
  Word Start = bankOf(From.Header.Key) + AfterHeader;
  forEachTable([&](Table Each) {
    Profile.read(Start + Each.First * 8, Keyed + Each.First, Each.Pairs * 16);
  });
  forEachSlot(Live, [&](const Slot &Each, Word ItsKind) {
    if (ItsKind == From.Header.Key)
      addBank(Each.Bank, Sum, Keyed);
  });
  forEachTable([&](Table Each) {
    Profile.write(
        Start + Each.First * 8,
        {reinterpret_cast<char *>(Keyed + Each.First), Each.Pairs * 16});
  });
  // Only the stretches that have counts are read and written.
  constexpr Word Stretch = BlockSize / 8;
  for (Word First = 0; First < Size / 8; ++First) {
    if (!Sum[First])
      continue;
    Word Count = Size / 8 - First < Stretch ? Size / 8 - First : Stretch;
    Scratch.Size = 0;
    Text Known = Profile.read(Start + First * 8, Count * 8, Scratch);
    for (Word I = 0; I < Known.Size / 8; ++I) {
      Scratch.as<Word>()[I] =
          saturatingSum(Scratch.as<Word>()[I], Sum[First + I]);
      if (Total.Data)
        Total.as<Word>()[First + I] += Sum[First + I];
    }
    Profile.write(Start + First * 8, Known);
    First += Count - 1;
  }
}

void BuildFolder::addFlags(Word Area) {
  const Word Size = Build.FlagsSize;
  Word Field = FirstLedger + offsetof(LedgerRecord, Flags);
  auto Known = Profile.get<Word>(Field);
  if (!Known) {
    Known = Profile.add({RecordKind::Flags, AfterHeader + Size, Key, 0});
    Profile.put(Field, Known);
  }
  Scratch.Size = 0;
  Profile.read(Known + AfterHeader, Size, Scratch);
  Live.read(Area + AfterHeader, Size, Scratch);
  if (Scratch.Size != 2 * Size)
    return;
  for (Word I = 0; I < Size; ++I) {
    Scratch.Data[I] |= Scratch.Data[Size + I];
    if (Total.Data)
      Total.as<Word>()[Build.CountersSize / 8 + I] = Scratch.Data[Size + I];
  }
  Profile.write(Known + AfterHeader, {Scratch.Data, Size});
}

void BuildFolder::run(const Entry &Where, const ByteBuffer &Records) {
  if (Build.CountersSize / 8 > MaxCounters || Build.FlagsSize > MaxCounters)
    return Live.failAsDamaged();
  copy(Where);
  FirstLedger = ledger(0);
  findTables(Where.Offset + sizeof Build, Where.Offset + Where.Header.Size);
  ShareFolder Shares(Profile, Live, Key);
  if (Shares.isWanted() &&
      !Total.extend(Build.CountersSize + 8 * Build.FlagsSize))
    return Profile.fail(OutOfMemory);

  auto AddWords = [&](const Entry &From, Word To, Word First, Word End) {
    for (Word At = First; At < End; At += sizeof(Word))
      Profile.addTo(To + At, Live.get<Word>(From.Offset + At));
  };
  const Entry *First = Records.as<Entry>();
  const Entry *Last = First + Records.Size / sizeof(Entry);
  for (const Entry *Each = First; Each != Last; ++Each) {
    RecordKind Kind = Each->Build == Key ? Each->Header.Kind : RecordKind();
    if (Kind == RecordKind::Image) {
      Word Field = offsetof(ImageRecord, LastStart), To = copy(*Each) + Field;
      if (auto Time = Live.get<Word>(Each->Offset + Field);
          Time > Profile.get<Word>(To))
        Profile.put(To, Time);
    } else if (Kind == RecordKind::Execution) {
      addExecution(*Each);
    } else if (Kind == RecordKind::ThreadKind) {
      addKind(*Each);
    } else if (Kind == RecordKind::Endings) {
      Word Start = offsetof(EndingsRecord, InHandler);
      Word End = sizeof(EndingsRecord);
      AddWords(*Each, copy(*Each, Start, End), Start, End);
    } else if (Kind == RecordKind::Ledger &&
               Each->Header.Key == LedgerRecord::keyOf(Key, 0)) {
      Word Flags = offsetof(LedgerRecord, Flags);
      AddWords(*Each, FirstLedger, offsetof(LedgerRecord, Totals), Flags);
      if (auto Area = Live.get<Word>(Each->Offset + Flags))
        addFlags(Area);
    }
  }
  if (!Total.Data)
    return;
  Shares.addRank(Total);
  for (const Entry *Each = First; Each != Last; ++Each)
    if (Each->Build == Key && Each->Header.Kind == RecordKind::Share)
      Shares.addEarlierLabel(Each->Offset, Total, Build.CountersSize / 8);
  Shares.addLastLabel(Total);
}

} // namespace

void foldInto(RecordFile &Profile, RecordFile &Live) {
  ByteBuffer Records;
  for (Word Offset : Live.header().Buckets)
    for (Word Length = 0; Offset && !Live.failure(); ++Length) {
      Entry Found{Offset, Live.get<RecordHeader>(Offset),
                  Live.get<Word>(Offset + AfterHeader)};
      Records.append(bytesOf(Found));
      Offset = Found.Header.Next;
      if (Length == MaxChainLength)
        Live.failAsDamaged();
    }
  if (Records.HasFailed)
    Profile.fail(OutOfMemory);
  for (std::size_t I = 0; I < Records.Size / sizeof(Entry); ++I)
    if (const Entry &Each = Records.as<Entry>()[I];
        Each.Header.Kind == RecordKind::Build)
      BuildFolder(Profile, Live, Each).run(Each, Records);
  raiseTo(Profile.header().Clock, Live.header().Clock);
  Profile.fail(Live.failure());
}

} // namespace profcc::runtime
