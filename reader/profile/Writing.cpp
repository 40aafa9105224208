// Writes a sum as a profile, with each byte fixed by the sum alone.

#include "reader/profile/Contents.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace profcc::layout;

namespace profcc {
namespace {

template <typename T> StringRef bytesOf(ArrayRef<T> Items) {
  return {reinterpret_cast<const char *>(Items.data()),
          Items.size() * sizeof(T)};
}
template <typename T> StringRef bytesOfOne(const T &Item) {
  return bytesOf(ArrayRef<T>(Item));
}

/// Lays out records first and writes them afterwards, since the file's header
/// depends on them all.
class FileWriter {
public:
  void addBuild(std::uint64_t Key, const StoredBuild &Build);
  Error write(raw_ostream &Out);

private:
  void addDescription(std::uint64_t Key, const StoredBuild &Build);
  void addLedger(std::uint64_t Key, const StoredBuild &Build);
  std::uint64_t addArea(RecordKind Kind, std::uint64_t Key, StringRef Bytes);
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

std::uint64_t FileWriter::addArea(RecordKind Kind, std::uint64_t Key,
                                  StringRef Bytes) {
  if (Bytes.empty())
    return 0;
  RecordHeader Area{Kind, sizeof Area + Bytes.size(), Key, 0};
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

void FileWriter::addLedger(std::uint64_t Key, const StoredBuild &Build) {
  LedgerRecord Ledger{};
  Ledger.Build = Key;
  Ledger.Totals = Build.Totals;
  Ledger.Executions = Build.Executions.size();
  Ledger.Flags = addArea(RecordKind::Flags, Key, toStringRef(Build.Flags));
  Slot &Only = Ledger.Slots[0];
  Only.Bank = addArea(RecordKind::Bank, Key, bytesOf(ArrayRef(Build.Counters)));
  Ledger.SlotCount = Only.Bank != 0;
  // A program's adds would wrap where the reader's saturate.
  if (any_of(Build.Counters, [](std::uint64_t N) { return N > INT64_MAX; }))
    Only.Owner = Owner::Sealed;
  addChained(LedgerRecord::keyOf(Key, 0), Ledger);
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
  addLedger(Key, Build);
}

Error FileWriter::write(raw_ostream &Out) {
  if (End > MaxFileSize || std::ranges::max(ChainLengths) > MaxChainLength)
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

} // namespace

Error writeContents(const Contents &Builds, raw_ostream &Out) {
  FileWriter Writer;
  for (const auto &[Key, Build] : Builds)
    Writer.addBuild(Key, Build);
  return Writer.write(Out);
}

} // namespace profcc
