#include "reader/profile/Records.h"

#include "format/file/ReaderRecords.h"
#include "reader/profile/BankSums.h"
#include "reader/profile/CountsEncoding.h"
#include "reader/profile/Modules.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace profcc::layout;

namespace profcc {
namespace {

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

/// A table is then found once, however many files have the build.
void copyKeyedTables(StoredBuild &Build, const Contents &Known) {
  if (auto Same = Known.find(Build.Record.Header.Key); Same != Known.end())
    for (auto [Mine, Its] : zip(Build.Modules, Same->second.Modules))
      Mine.Table = Its.Table;
}

/// One reading of one file.
class FileReader {
public:
  FileReader(InputFile &File, StringRef Path, Detail Level,
             const BuildSet &Skipped, const Contents &Known, bool IsOver)
      : File(File), Path(Path), Level(Level), Skipped(Skipped), Known(Known),
        IsOver(IsOver) {}

  Expected<Contents> run();

private:
  Error addRecord(const Located &Where);
  Error addBuild(const Located &Where);
  Error addImage(const Located &Where);
  Error addExecution(const Located &Where);
  Error addLedger(const Located &Where);
  Error addEndings(const Located &Where);
  Error addShare(const Located &Where);
  Error addThreadKind(const Located &Where);
  Error addThreadKinds(ArrayRef<Located> Records);
  bool lacksThreadKind() const;
  Error addSupplementRecord(const Located &Where);

  /// The build that a record names, or null if that is skipped.
  Expected<StoredBuild *> buildOf(const Located &Where, std::uint64_t Build,
                                  std::uint64_t ExpectedKey);
  template <typename Record>
  Expected<StoredBuild *> readText(const Located &Where, Record &Fixed,
                                   std::uint64_t Limit, std::string &Text);

  InputFile &File;
  StringRef Path;
  Detail Level;
  const BuildSet &Skipped;
  const Contents &Known; ///< What other files held.
  bool IsOver;           ///< No process counts in the file any more.

  Contents Builds;
  BuildSet Keys; ///< Of the file's builds, skipped or not.
  std::map<std::uint64_t, std::vector<FoundLedger>> Ledgers; ///< By build.
  std::vector<Located> Supplements;
};

Expected<Contents> FileReader::run() {
  Expected<std::vector<Located>> Records = File.listRecords();
  if (!Records)
    return Records.takeError();
  std::ranges::partition(*Records, [](const Located &Each) {
    return Each.Header.Kind == RecordKind::Build;
  });
  for (const Located &Each : *Records)
    if (Error E = addRecord(Each))
      return E;
  if (Level != Detail::Counts)
    return std::move(Builds);

  for (auto &[Key, Build] : Builds) {
    copyKeyedTables(Build, Known);
    if (Error E = readBanks(File, Ledgers[Key], Build, IsOver))
      return E;
  }
  if (Error E = addThreadKinds(*Records))
    return E;
  // A running program may have added a kind and its bank since the listing.
  if (lacksThreadKind()) {
    if (Error E = File.restart())
      return E;
    Records = File.listRecords();
    if (Error E = Records ? addThreadKinds(*Records) : Records.takeError())
      return E;
    if (lacksThreadKind())
      return createStringError("a bank names a kind of thread that is missing");
  }
  for (const Located &Each : Supplements)
    if (Error E = addSupplementRecord(Each))
      return E;
  return std::move(Builds);
}

Error FileReader::addRecord(const Located &Where) {
  switch (Where.Header.Kind) {
  case RecordKind::Build:
    return addBuild(Where);
  case RecordKind::Ledger:
    return addLedger(Where);
  case RecordKind::Image:
    return addImage(Where);
  case RecordKind::Execution:
    return addExecution(Where);
  case RecordKind::Endings:
    return addEndings(Where);
  case RecordKind::Share:
    return Level == Detail::Counts ? addShare(Where) : Error::success();
  case RecordKind::Mentions: // These two are not about counts.
  case RecordKind::Labelled:
  case RecordKind::ThreadKind: // These are read after the banks.
    break;
  case RecordKind::Run:
    return Where.fault("it is on a chain");
  case RecordKind::Bank:
  case RecordKind::Flags:
    return Where.fault("it is on a chain rather than in a ledger");
  }
  if (Where.Header.Kind == SupplementRecord::Kind)
    Supplements.push_back(Where);
  // A later profcc may add kinds, which are skipped.
  return Where.Header.Kind == RecordKind() ? Where.fault("it has no kind")
                                           : Error::success();
}

Error FileReader::addBuild(const Located &Where) {
  std::uint64_t Key = Where.Header.Key;
  if (!Keys.insert(Key).second)
    return Where.fault("another build has its key");
  if (Skipped.contains(Key))
    return Error::success();
  StoredBuild &Build = Builds[Key];
  Build.Bytes = Where.Header.Size;
  Build.Profile = Path;
  if (Level == Detail::Catalog)
    return File.read(Where, Build.Record);
  std::vector<std::uint8_t> Section;
  if (Error E = File.read(Where, Build.Record, &Section, MaxModulesSize))
    return E;
  if (Error E = checkedModules(Build.Record, Section).moveInto(Build.Modules))
    return Where.fault(toString(std::move(E)));
  return Error::success();
}

Expected<StoredBuild *> FileReader::buildOf(const Located &Where,
                                            std::uint64_t Build,
                                            std::uint64_t ExpectedKey) {
  if (Where.Header.Key != ExpectedKey)
    return Where.fault("its contents do not match its key");
  if (!Keys.contains(Build))
    return Where.fault("the build that it names is missing");
  if (Skipped.contains(Build))
    return nullptr;
  Builds[Build].Bytes += Where.Header.Size;
  return &Builds[Build];
}

template <typename Record>
Expected<StoredBuild *> FileReader::readText(const Located &Where,
                                             Record &Fixed, std::uint64_t Limit,
                                             std::string &Text) {
  std::vector<std::uint8_t> Tail;
  if (Error E = File.read(Where, Fixed, &Tail, Limit))
    return E;
  Text = toStringRef(Tail);
  return buildOf(Where, Fixed.Build,
                 keyOfText(Fixed.Build, Text.data(), Text.size()));
}

Error FileReader::addImage(const Located &Where) {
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

Error FileReader::addExecution(const Located &Where) {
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

Error FileReader::addLedger(const Located &Where) {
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
  auto AddArea = [&](std::uint64_t Offset, std::uint64_t Size) {
    if (Offset)
      Build.Bytes += roundUp(sizeof(RecordHeader) + Size, BlockSize);
  };
  for (const Slot &Each : Ledger.Slots)
    AddArea(Each.Bank, Build.Record.CountersSize);
  AddArea(Ledger.Flags, Build.Record.FlagsSize);
  Ledgers[Ledger.Build].push_back({Where, Ledger});
  return Error::success();
}

Error FileReader::addEndings(const Located &Where) {
  EndingsRecord Endings;
  if (Error E = File.read(Where, Endings))
    return E;
  Expected<StoredBuild *> Build = buildOf(Where, Endings.Build, Endings.Build);
  if (!Build || !*Build)
    return Build.takeError();
  Tallies &Totals = (*Build)->Totals;
  Totals.InHandler = Endings.InHandler;
  Totals.BesideThreads = Endings.BesideThreads;
  Totals.Wraps = Endings.Wraps;
  return Error::success();
}

Error FileReader::addShare(const Located &Where) {
  ShareRecord Share;
  std::vector<std::uint8_t> Tail;
  if (Error E = File.read(Where, Share, &Tail, MaxReaderRecordSize))
    return E;
  Expected<StoredBuild *> Build = buildOf(Where, Share.Build, Where.Header.Key);
  if (!Build || !*Build)
    return Build.takeError();
  if (Share.NameSize > std::min(Tail.size(), MaxLabelSize) ||
      Share.CountsSize > Tail.size() - Share.NameSize)
    return Where.fault("its name and counts do not fit in it");
  StringRef Name = toStringRef(Tail).take_front(Share.NameSize);
  StoredShare Found{
      toStringRef(Tail).substr(Share.NameSize, Share.CountsSize).str(),
      Share.Doubts};
  const BuildRecord &Sizes = (*Build)->Record;
  if (!Found.fits(Sizes.CountersSize / 8 + Sizes.FlagsSize))
    return Where.fault("it names a counter that its build lacks");
  if (!Found.Counts.empty())
    (*Build)->Shares[{Share.Of, Name.str()}].add(Found);
  return Error::success();
}

Error FileReader::addThreadKind(const Located &Where) {
  ThreadKindRecord Kind;
  std::vector<std::uint8_t> Start;
  if (Error E = File.read(Where, Kind, &Start, MaxReaderRecordSize))
    return E;
  if (Where.Header.Key != ThreadKindRecord::keyOf(Kind.Build, Kind.Which))
    return Where.fault("its contents do not match its key");
  if (Kind.Which.Role == ThreadRole())
    return Where.fault("it has no role");
  // A kind that has no bank has counted nothing.
  auto Build = Builds.find(Kind.Build);
  if (Build == Builds.end() || !Build->second.Threads.contains(Kind.Header.Key))
    return Error::success();
  StoredThreads &Who = Build->second.Threads[Kind.Header.Key].Who;
  Who.Which = Kind.Which;
  Who.Start = toStringRef(Start);
  Who.Count = Kind.Threads;
  Who.addName(StringRef(Kind.Name, sizeof Kind.Name).split('\0').first);
  return Error::success();
}

Error FileReader::addThreadKinds(ArrayRef<Located> Records) {
  for (const Located &Each : Records)
    if (Each.Header.Kind == RecordKind::ThreadKind)
      if (Error E = addThreadKind(Each))
        return E;
  return Error::success();
}

bool FileReader::lacksThreadKind() const {
  for (const StoredBuild &Build : make_second_range(Builds))
    for (const auto &[Key, Counts] : Build.Threads)
      if (Key != 0 && Counts.Who.Which == ThreadKind())
        return true;
  return false;
}

Error FileReader::addSupplementRecord(const Located &Where) {
  SupplementRecord Supplement;
  std::string Bytes;
  Expected<StoredBuild *> Build =
      readText(Where, Supplement, MaxReaderRecordSize, Bytes);
  if (!Build || !*Build)
    return Build.takeError();
  if (Error E = addSupplement(arrayRefFromStringRef(Bytes), **Build))
    return Where.fault(toString(std::move(E)));
  return Error::success();
}

} // namespace

Expected<Contents> readRecords(InputFile &File, StringRef Path, Detail Level,
                               const BuildSet &Skipped, const Contents &Known,
                               bool IsOver) {
  if (Error E = File.restart())
    return E;
  return FileReader(File, Path, Level, Skipped, Known, IsOver).run();
}

} // namespace profcc
