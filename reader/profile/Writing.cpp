// Writes contents as a profile. Equal contents give equal bytes.

#include "format/file/ReaderRecords.h"
#include "reader/profile/Contents.h"
#include "reader/profile/CountsEncoding.h"
#include "reader/profile/OpenProfile.h"
#include "reader/profile/Reading.h"
#include "reader/profile/SampleRecords.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace profcc::layout;

namespace profcc {
namespace {

template <typename T> StringRef bytesOfAll(ArrayRef<T> Items) {
  return {reinterpret_cast<const char *>(Items.data()),
          Items.size() * sizeof(T)};
}
template <typename T> StringRef bytesOfOne(const T &Item) {
  return bytesOfAll(ArrayRef<T>(Item));
}

/// Lays out records first and writes them afterwards, since the file's header
/// depends on them all.
class FileWriter {
public:
  void addBuild(std::uint64_t Key, const StoredBuild &Build);
  void addInherited(const Inheritance &Kept);
  Error write(raw_ostream &Out);

private:
  void addDescription(std::uint64_t Key, const StoredBuild &Build);
  void addLedgers(std::uint64_t Key, const StoredBuild &Build);
  Slot addBank(std::uint64_t Key, std::uint64_t Kind,
               const StoredCounts &Counts);
  std::uint64_t addArea(RecordHeader Area, StringRef Bytes);
  template <typename Record>
  void addChained(std::uint64_t Key, Record Fixed, StringRef Tail = "");

  struct Piece {
    std::uint64_t Offset;
    std::string Start;
    StringRef Rest; ///< Counters are not copied.
  };
  std::vector<Piece> Pieces;
  FileHeader Header{};
  std::uint64_t ChainLengths[FileHeader::BucketCount]{};
  std::uint64_t End = sizeof(FileHeader);
  bool HasTooManyBanks = false;
};

template <typename Record>
void FileWriter::addChained(std::uint64_t Key, Record Fixed, StringRef Tail) {
  std::uint64_t &Bucket = Header.bucketOf(Key);
  ++ChainLengths[&Bucket - Header.Buckets];
  Fixed.Header = {Record::Kind, sizeof Fixed + Tail.size(), Key, Bucket};
  Bucket = End;
  Pieces.push_back({End, (bytesOfOne(Fixed) + Tail).str(), ""});
  End += roundUp(Fixed.Header.Size, RecordAlignment);
}

std::uint64_t FileWriter::addArea(RecordHeader Area, StringRef Bytes) {
  if (Bytes.empty())
    return 0;
  Area.Size = sizeof Area + Bytes.size();
  std::uint64_t Offset = roundUp(End, BlockSize);
  Pieces.push_back({Offset, bytesOfOne(Area).str(), Bytes});
  End = Offset + roundUp(Area.Size, BlockSize);
  return Offset;
}

/// Where the sections lay in memory is no part of a build's identity, so the
/// modules are written as if all three started at one address.
void FileWriter::addDescription(std::uint64_t Key, const StoredBuild &Build) {
  std::string Section;
  for (const StoredModule &Module : Build.Modules) {
    ModuleHeader Moved = Module.Header;
    Moved.CountersOffset = Module.Offset - Section.size();
    Section += bytesOfOne(Moved);
    Section += toStringRef(Module.Payload);
    Section.resize(roundUp(Section.size(), alignof(ModuleHeader)));
  }
  BuildRecord Record = Build.Record;
  Record.CountersStart = Record.FlagsStart = 0;
  addChained(Key, Record, Section);
}

Slot FileWriter::addBank(std::uint64_t Key, std::uint64_t Kind,
                         const StoredCounts &Counts) {
  if (const StoredThreads &Who = Counts.Who; Kind != 0) {
    ThreadKindRecord Record{};
    Record.Build = Key;
    Record.Which = Who.Which;
    Record.Threads = Who.Count;
    if (!Who.Names.empty())
      Who.Names.begin()->copy(Record.Name, sizeof Record.Name);
    addChained(Kind, Record, Who.Start);
  }
  return {0, addArea({RecordKind::Bank, 0, Key, Kind},
                     bytesOfAll(ArrayRef(Counts.Counters)))};
}

void FileWriter::addLedgers(std::uint64_t Key, const StoredBuild &Build) {
  constexpr std::uint64_t Capacity = LedgerRecord::Capacity;
  std::vector<LedgerRecord> Ledgers(
      divideCeil(std::max<std::size_t>(Build.Threads.size(), 1), Capacity));
  LedgerRecord &First = Ledgers.front();
  First.Totals = static_cast<const Tally &>(Build.Totals);
  First.Executions = Build.Executions.size();
  First.Flags =
      addArea({RecordKind::Flags, 0, Key, 0}, toStringRef(Build.Flags));
  for (const auto &[Kind, Counts] : Build.Threads) {
    std::uint64_t Number = First.SlotCount++;
    Ledgers[Number / Capacity].Slots[Number % Capacity] =
        addBank(Key, Kind, Counts);
  }
  HasTooManyBanks |= First.SlotCount > MaxBanks;
  for (auto [Index, Ledger] : enumerate(Ledgers)) {
    Ledger.Build = Key;
    Ledger.Index = Index;
    addChained(LedgerRecord::keyOf(Key, Index), Ledger);
  }
}

void FileWriter::addBuild(std::uint64_t Key, const StoredBuild &Build) {
  auto KeyOf = [&](StringRef Text) {
    return keyOfText(Key, Text.data(), Text.size());
  };
  addDescription(Key, Build);
  for (const auto &[Path, Start] : Build.Images) {
    addChained(KeyOf(Path), ImageRecord{{}, Key, Start}, Path);
    Header.Clock = std::max(Header.Clock, Start);
  }
  for (const auto &[Arguments, Known] : Build.Executions)
    addChained(KeyOf(Arguments),
               ExecutionRecord{{}, Key, Known.FirstStart, Known.Runs},
               Arguments);
  addLedgers(Key, Build);
  for (const auto &[Name, Share] : Build.Shares) {
    const auto &[Kind, Text] = Name;
    addChained(
        ShareRecord::keyOf(Key, Kind, Text.data(), Text.size()),
        ShareRecord{
            {}, Key, Kind, Text.size(), Share.Counts.size(), Share.Doubts},
        Text + Share.Counts);
  }
  if (const Tallies &T = Build.Totals;
      T.InHandler || T.BesideThreads || T.Wraps)
    addChained(Key,
               EndingsRecord{{}, Key, T.InHandler, T.BesideThreads, T.Wraps});
  if (std::vector<std::uint8_t> Rest = encodeSupplement(Build); !Rest.empty())
    addChained(KeyOf(toStringRef(Rest)), SupplementRecord{{}, Key},
               toStringRef(Rest));
  if (auto Sampled = recordOfSamples(Key, Build))
    addChained(Key, Sampled->first, toStringRef(Sampled->second));
}

void FileWriter::addInherited(const Inheritance &Kept) {
  for (auto [Number, Run] : enumerate(Kept.Runs))
    addChained(MentionsRecord::keyOf(Number), MentionsRecord{{}, {Run.first}},
               Run.second);
  if (Kept.Baseline.empty())
    return;
  std::uint64_t Length = Kept.Baseline.size();
  BaselineRecord Record{{BaselineRecord::Kind, sizeof Record + Length,
                         xxh3_64bits(Kept.Baseline), 0},
                        Length};
  Header.Baseline = End;
  Pieces.push_back({End, bytesOfOne(Record).str(), toStringRef(Kept.Baseline)});
  End += roundUp(Record.Header.Size, RecordAlignment);
}

Error FileWriter::write(raw_ostream &Out) {
  if (End > MaxFileSize || HasTooManyBanks ||
      std::ranges::max(ChainLengths) > MaxChainLength)
    return createStringError("the sum is past the limits of a profile");
  Header.Used = End - sizeof Header;
  Out << bytesOfOne(Header);
  std::uint64_t At = sizeof Header;
  for (const auto &[Offset, Start, Rest] : Pieces) {
    Out.write_zeros(Offset - At) << Start << Rest;
    At = Offset + Start.size() + Rest.size();
  }
  Out.write_zeros(End - At);
  return Error::success();
}

/// LLVM's writeToOutput treats a failed write as fatal.
Error writeByRename(const Contents &Sum, StringRef Output,
                    const Inheritance &Kept) {
  if (sys::fs::exists(Output) && !sys::fs::is_regular_file(Output))
    return createStringError("not a regular file");
  Expected<sys::fs::TempFile> Temporary =
      sys::fs::TempFile::create(Output + ".%%%%%%%%.tmp");
  if (!Temporary)
    return Temporary.takeError();
  if (ErrorOr<sys::fs::perms> Mode = sys::fs::getPermissions(Output))
    sys::fs::setPermissions(Temporary->FD, *Mode);
  raw_fd_ostream Out(Temporary->FD, /*shouldClose=*/false);
  Error E = writeContents(Sum, Out, Kept);
  Out.flush();
  E = joinErrors(std::move(E), errorCodeToError(Out.error()));
  Out.clear_error();
  if (E)
    return joinErrors(std::move(E), Temporary->discard());
  return Temporary->keep(Output);
}

} // namespace

Error writeContents(const Contents &Builds, raw_ostream &Out,
                    const Inheritance &Kept) {
  FileWriter Writer;
  for (const auto &[Key, Build] : Builds)
    Writer.addBuild(Key, Build);
  Writer.addInherited(Kept);
  return Writer.write(Out);
}

Error saveContents(const Contents &Builds, const OpenProfile &Old,
                   std::vector<std::uint8_t> Baseline) {
  Inheritance Kept{{}, std::move(Baseline)};
  for (const LiveFile &Each : Old.Live)
    if (!Each.IsOver)
      Kept.Runs.emplace_back(Each.Id, Each.Folder);
  if (Error E = writeByRename(Builds, Old.Path, Kept))
    return withPath(Old.Path, std::move(E));
  for (const LiveFile &Each : Old.Live)
    if (Each.IsOver)
      retire(Each);
  return Error::success();
}

Error saveContents(const Contents &Builds, StringRef Path) {
  OpenProfile Old;
  if (Error E = Old.open(Path, OpenProfile::ToReplace))
    return withPath(Path, std::move(E));
  return saveContents(Builds, Old);
}

} // namespace profcc
