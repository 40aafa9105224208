// Checks the records of one file against each other, and adds them to a sum.

#include "reader/profile/Contents.h"
#include "reader/profile/InputFile.h"
#include "reader/profile/Liveness.h"
#include "reader/profile/Modules.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace profcc::layout;

namespace profcc {
namespace {

void addTo(std::uint64_t &Sum, std::uint64_t More) {
  Sum = SaturatingAdd(Sum, More);
}

/// No two modules may share a counter, which also bounds their total.
Error checkRanges(const BuildRecord &Build, ArrayRef<StoredModule> Modules) {
  std::map<std::pair<unsigned, std::uint64_t>, std::uint64_t> Ends;
  for (auto [Index, Module] : enumerate(Modules)) {
    unsigned Width = Module.Header.CounterWidth;
    std::uint64_t Count = Module.Header.CounterCount, Offset = Module.Offset;
    std::uint64_t Size = Width == 1 ? Build.FlagsSize : Build.CountersSize;
    if (Offset % Width || Offset > Size || Count > (Size - Offset) / Width)
      return createStringError(
          "module " + Twine(Index) + ": its " + Twine(Count) +
          " counters at offset " + Twine(static_cast<std::int64_t>(Offset)) +
          " do not lie in the section of " + Twine(Size) + " bytes");
    std::uint64_t End = Offset + Count * Width;
    if (Count && !Ends.try_emplace({Width, Offset}, End).second)
      return createStringError("two modules share counters");
  }
  auto Overlap = [](const auto &A, const auto &B) {
    return A.first.first == B.first.first && A.second > B.first.second;
  };
  if (std::ranges::adjacent_find(Ends, Overlap) != Ends.end())
    return createStringError("two modules share counters");
  return Error::success();
}

Expected<std::vector<StoredModule>>
checkedModules(const BuildRecord &Build, ArrayRef<std::uint8_t> Section) {
  if (Build.CountersSize % 8)
    return createStringError("its counters are not whole words");
  if (Build.CountersSize / 8 > MaxCounters || Build.FlagsSize > MaxCounters)
    return createStringError("it is past the limit of " + Twine(MaxCounters) +
                             " counters");
  Expected<std::vector<FoundModule>> Found = findModules(Section);
  if (!Found)
    return Found.takeError();
  StoredBuild Checked;
  Checked.Record = Build;
  for (const auto &[Header, Position, Payload] : *Found)
    Checked.Modules.push_back(
        {Header, Build.offsetOf(Header, Position), Payload});
  if (Error E = checkRanges(Build, Checked.Modules))
    return E;
  if (Checked.key() != Build.Header.Key)
    return createStringError("its contents do not match its key");
  return std::move(Checked.Modules);
}

class FileAdder {
public:
  FileAdder(StringRef Path, Detail Level, const BuildSet &Skipped,
            Contents &Sum)
      : Path(Path), Level(Level), Skipped(Skipped), Sum(Sum) {}

  Error run();

private:
  Error addRecord(const Located &Where);
  Error addBuild(const Located &Where);
  Error addImage(const Located &Where);
  Error addExecution(const Located &Where);
  Error addLedger(const Located &Where);
  Error addArea(const Located &Ledger, std::uint64_t Offset, RecordKind Kind,
                StoredBuild &Build);

  /// The build that a record names, or null if that is skipped.
  Expected<StoredBuild *> buildOf(const Located &Where, std::uint64_t Build,
                                  std::uint64_t ExpectedKey);
  template <typename Record>
  Expected<StoredBuild *> readText(const Located &Where, Record &Fixed,
                                   std::uint64_t Limit, std::string &Text);

  StringRef Path;
  Detail Level;
  const BuildSet &Skipped;
  Contents &Sum;
  InputFile File;

  struct BuildHere {
    bool HasUnfinished = false;
    bool HasLiveOwner = false;
  };
  std::map<std::uint64_t, BuildHere> Builds;
};

Error FileAdder::run() {
  if (Error E = File.open(Path))
    return E;
  Expected<std::vector<Located>> Records = File.listRecords();
  if (!Records)
    return Records.takeError();
  std::ranges::partition(*Records, [](const Located &Each) {
    return Each.Header.Kind == RecordKind::Build;
  });
  for (const Located &Each : *Records)
    if (Error E = addRecord(Each))
      return E;
  for (const auto &[Key, Here] : Builds)
    if (auto Found = Sum.find(Key); Found != Sum.end()) {
      Found->second.IsRunning |= Here.HasUnfinished && Here.HasLiveOwner;
      Found->second.limitExecutions();
    }
  return Error::success();
}

Error FileAdder::addRecord(const Located &Where) {
  switch (Where.Header.Kind) {
  case RecordKind::Build:
    return addBuild(Where);
  case RecordKind::Ledger:
    return addLedger(Where);
  case RecordKind::Image:
    return addImage(Where);
  case RecordKind::Execution:
    return addExecution(Where);
  case RecordKind::Bank:
  case RecordKind::Flags:
    return Where.fault("it is on a chain rather than in a ledger");
  }
  // A later profcc may add kinds, which are skipped.
  return Where.Header.Kind == RecordKind() ? Where.fault("it has no kind")
                                           : Error::success();
}

Error FileAdder::addBuild(const Located &Where) {
  std::uint64_t Key = Where.Header.Key;
  if (!Builds.try_emplace(Key).second)
    return Where.fault("another build has its key");
  if (Skipped.contains(Key))
    return Error::success();
  StoredBuild &Build = Sum[Key];
  addTo(Build.Bytes, Where.Header.Size);
  bool IsKnown = !Build.Profile.empty();
  if (!IsKnown)
    Build.Profile = Path;
  std::vector<std::uint8_t> Section;
  BuildRecord Record;
  if (Error E = File.read(Where, Record,
                          Level == Detail::Catalog ? nullptr : &Section,
                          MaxModulesSize))
    return E;
  if (!IsKnown)
    Build.Record = Record;
  if (Level == Detail::Catalog)
    return Error::success();
  Expected<std::vector<StoredModule>> Modules = checkedModules(Record, Section);
  if (!Modules)
    return Where.fault(toString(Modules.takeError()));
  if (!IsKnown)
    Build.Modules = std::move(*Modules);
  return Error::success();
}

Expected<StoredBuild *> FileAdder::buildOf(const Located &Where,
                                           std::uint64_t Build,
                                           std::uint64_t ExpectedKey) {
  if (Where.Header.Key != ExpectedKey)
    return Where.fault("its contents do not match its key");
  if (!Builds.contains(Build))
    return Where.fault("the build that it names is missing");
  if (Skipped.contains(Build))
    return nullptr;
  addTo(Sum[Build].Bytes, Where.Header.Size);
  return &Sum[Build];
}

template <typename Record>
Expected<StoredBuild *> FileAdder::readText(const Located &Where, Record &Fixed,
                                            std::uint64_t Limit,
                                            std::string &Text) {
  std::vector<std::uint8_t> Tail;
  if (Error E = File.read(Where, Fixed, &Tail, Limit))
    return E;
  Text = toStringRef(Tail);
  return buildOf(Where, Fixed.Build,
                 keyOfText(Fixed.Build, Text.data(), Text.size()));
}

Error FileAdder::addImage(const Located &Where) {
  ImageRecord Image;
  std::string Text;
  Expected<StoredBuild *> Build = readText(Where, Image, MaxPathSize, Text);
  if (!Build || !*Build)
    return Build.takeError();
  SmallString<256> Normal(Text);
  sys::path::remove_dots(Normal, true);
  std::uint64_t &Latest = (*Build)->Images[std::string(Normal)];
  Latest = std::max(Latest, Image.LastStart);
  return Error::success();
}

Error FileAdder::addExecution(const Located &Where) {
  ExecutionRecord Execution;
  std::string Text;
  Expected<StoredBuild *> Build =
      readText(Where, Execution, MaxArgumentsSize, Text);
  if (!Build || !*Build)
    return Build.takeError();
  if (!Text.empty() && Text.back() != '\0')
    return Where.fault("its last argument has no end");
  if (Execution.Runs) // Or else its writer has not got that far.
    (*Build)->Executions[Text].add({Execution.FirstStart, Execution.Runs});
  return Error::success();
}

Error FileAdder::addLedger(const Located &Where) {
  LedgerRecord Ledger;
  if (Error E = File.read(Where, Ledger))
    return E;
  Expected<StoredBuild *> Found = buildOf(
      Where, Ledger.Build, LedgerRecord::keyOf(Ledger.Build, Ledger.Index));
  if (!Found || !*Found)
    return Found.takeError();
  if (Ledger.Index >= MaxLedgers || Ledger.SlotCount > MaxBanks)
    return Where.fault("it is past the limit of " + Twine(MaxBanks) + " banks");

  StoredBuild &Build = **Found;
  BuildHere &Here = Builds[Ledger.Build];
  for (auto Field :
       {&Tally::Started, &Tally::Finished, &Tally::Lost, &Tally::UnlistedRuns})
    addTo(Build.Totals.*Field, Ledger.Totals.*Field);
  Here.HasUnfinished |= Ledger.Totals.Started > Ledger.Totals.Finished;
  for (const Slot &Each : Ledger.Slots) {
    if (Level == Detail::Counts && !Here.HasLiveOwner)
      Here.HasLiveOwner = isAlive({Each.Owner});
    if (Error E = addArea(Where, Each.Bank, RecordKind::Bank, Build))
      return E;
  }
  return addArea(Where, Ledger.Flags, RecordKind::Flags, Build);
}

Error FileAdder::addArea(const Located &Ledger, std::uint64_t Offset,
                         RecordKind Kind, StoredBuild &Build) {
  if (!Offset)
    return Error::success();
  bool IsBank = Kind == RecordKind::Bank;
  std::uint64_t Size =
      IsBank ? Build.Record.CountersSize : Build.Record.FlagsSize;
  addTo(Build.Bytes, roundUp(sizeof(RecordHeader) + Size, BlockSize));
  if (Level != Detail::Counts)
    return Error::success();

  Expected<Located> Area = File.locate(Offset, "the ledger record at offset " +
                                                   Twine(Ledger.Offset));
  if (!Area)
    return Area.takeError();
  if (Area->Header.Kind != Kind || Area->Header.Key != Build.Record.Header.Key)
    return Ledger.fault("it refers to offset " + Twine(Offset) +
                        ", which does not hold its build's counters");
  if (Area->Header.Size - sizeof(RecordHeader) != Size)
    return Area->fault("it holds " +
                       Twine(Area->Header.Size - sizeof(RecordHeader)) +
                       " bytes of counters, and its build has " + Twine(Size));
  if (IsBank) {
    Build.Counters.resize(Size / 8);
    return File.scan(*Area, [&](std::uint64_t Start, auto Words) {
      std::uint64_t *Counter = &Build.Counters[Start / 8];
      for (std::uint64_t Word : Words)
        addTo(*Counter++, Word);
    });
  }
  Build.Flags.resize(Size);
  Error E = File.scan(*Area, [&](std::uint64_t Start, auto Words) {
    const auto *Bytes = reinterpret_cast<const std::uint8_t *>(Words.data());
    for (std::size_t I = 0; I < Words.size() * 8 && Start + I < Size; ++I)
      Build.Flags[Start + I] |= Bytes[I];
  });
  if (!E && any_of(Build.Flags, [](std::uint8_t Flag) { return Flag > 1; }))
    return Area->fault("a flag is neither 0 nor 1");
  return E;
}

} // namespace

Error addFile(StringRef Path, Detail Level, const BuildSet &Skipped,
              Contents &Sum) {
  if (Error E = FileAdder(Path, Level, Skipped, Sum).run())
    return createStringError(Path + ": " + toString(std::move(E)));
  return Error::success();
}

} // namespace profcc
