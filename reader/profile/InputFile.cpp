#include "reader/profile/InputFile.h"

#include "format/file/ReaderRecords.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MathExtras.h"

#include <chrono>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

using namespace llvm;
using namespace profcc::layout;

namespace profcc {
namespace {

const char *nameOf(RecordKind Kind) {
  if (Kind == SupplementRecord::Kind)
    return "supplement record";
  if (Kind == BaselineRecord::Kind)
    return "baseline record";
  if (Kind == SamplesRecord::Kind)
    return "samples record";
  switch (Kind) {
  case RecordKind::Build:
    return "build record";
  case RecordKind::Ledger:
    return "ledger record";
  case RecordKind::Image:
    return "image record";
  case RecordKind::Execution:
    return "execution record";
  case RecordKind::Bank:
    return "bank record";
  case RecordKind::Flags:
    return "flags record";
  case RecordKind::ThreadKind:
    return "thread kind record";
  case RecordKind::Endings:
    return "endings record";
  case RecordKind::Mentions:
    return "mentions record";
  case RecordKind::Run:
    return "run record";
  case RecordKind::Share:
    return "share record";
  case RecordKind::Labelled:
    return "labelled record";
  }
  return "record";
}

} // namespace

Error Located::fault(const Twine &What) const {
  return createStringError(Twine(nameOf(Header.Kind)) + " at offset " +
                           Twine(Offset) + ": " + What);
}

InputFile::~InputFile() {
  if (Descriptor >= 0)
    close(Descriptor);
}

Error InputFile::openOnly(StringRef Path, bool ToChange) {
  if (Descriptor >= 0)
    close(Descriptor);
  // Opening a pipe must not wait for a writer.
  Descriptor = ::open(Path.str().c_str(),
                      (ToChange ? O_RDWR : O_RDONLY) | O_CLOEXEC | O_NONBLOCK);
  struct stat Status;
  if (Descriptor < 0 || fstat(Descriptor, &Status) < 0)
    return lastSystemError();
  if (!S_ISREG(Status.st_mode))
    return createStringError(S_ISDIR(Status.st_mode)
                                 ? "is a directory, not a profile"
                                 : "not a regular file, so not a profile");
  // Reading ahead would cache holes, which then no longer show as holes.
  posix_fadvise(Descriptor, 0, 0, POSIX_FADV_RANDOM);
  return Error::success();
}

Error InputFile::open(StringRef Path, bool ToChange) {
  if (Error E = openOnly(Path, ToChange))
    return E;
  return restart();
}

Error InputFile::openLocked(StringRef Path, bool ToChange) {
  using namespace std::chrono;
  constexpr seconds Patience(30);
  for (auto Start = steady_clock::now(); steady_clock::now() < Start + Patience;
       std::this_thread::sleep_for(microseconds(100) +
                                   (steady_clock::now() - Start) / 16)) {
    if (Error E = openOnly(Path, ToChange))
      return E;
    if (flock(Descriptor, (ToChange ? LOCK_EX : LOCK_SH) | LOCK_NB) < 0 &&
        errno == EWOULDBLOCK)
      continue;
    // Whoever had the lock may have put another file in this one's place.
    sys::fs::file_status Open, Named;
    if (sys::fs::status(Descriptor, Open) || sys::fs::status(Path, Named) ||
        sys::fs::equivalent(Open, Named)) {
      MayChange = ToChange;
      return restart();
    }
  }
  return createStringError("another process has kept it locked for " +
                           Twine(Patience.count()) + " seconds");
}

Error InputFile::write(std::uint64_t Offset, ArrayRef<std::uint8_t> Bytes) {
  while (!Bytes.empty()) {
    ssize_t Size = pwrite(Descriptor, Bytes.data(), Bytes.size(), Offset);
    if (Size < 0)
      return lastSystemError();
    Bytes = Bytes.drop_front(Size);
    Offset += Size;
  }
  return Error::success();
}

/// A reader lays the journal over what it reads, and a writer carries it out.
Error InputFile::readJournal(std::uint64_t FileSize) {
  JournalEnd Last{0, 0};
  std::uint64_t Used = 0, Stop = FileSize - sizeof Last;
  if (Error E =
          joinErrors(readAt(Stop, &Last, sizeof Last),
                     readAt(offsetof(FileHeader, Used), &Used, sizeof Used)))
    return E;
  if (Last.Magic != JournalEnd::ExpectedMagic || Stop < sizeof Header ||
      Used > Stop - sizeof Header)
    return Error::success();
  Error (*Damaged)() = [] {
    return createStringError("its journal is damaged");
  };
  if (Last.Size > Stop - sizeof Header - Used)
    return Damaged();
  const std::uint64_t Start = Stop - Last.Size;
  decltype(Journal) Changes;
  for (std::uint64_t At = Start; At < Stop;) {
    JournalEntry Entry;
    if (Error E = readAt(At, &Entry, sizeof Entry))
      return E;
    At += sizeof Entry;
    if (At > Stop || Entry.Size > Stop - At || Entry.Offset > Start ||
        Entry.Size > Start - Entry.Offset)
      return Damaged();
    auto &[Offset, Bytes] = Changes.emplace_back(Entry.Offset, Entry.Size);
    if (Error E = readAt(At, Bytes.data(), Bytes.size()))
      return E;
    At += roundUp(Entry.Size, RecordAlignment);
  }
  if (!MayChange) {
    Journal = std::move(Changes);
    return Error::success();
  }
  for (const auto &[Offset, Bytes] : Changes)
    if (Error E = write(Offset, Bytes))
      return E;
  return errorCodeToError(sys::fs::resize_file(Descriptor, Start));
}

Error InputFile::restart() {
  Journal.clear();
  Seen.clear();
  Header = {};
  std::uint64_t Size = lseek(Descriptor, 0, SEEK_END);
  if (Error E = checkSignature(Size))
    return E;
  if (Size == sizeof(Signature))
    return Error::success();
  if (Error E = readJournal(Size))
    return E;
  return readHeader();
}

Error InputFile::checkSignature(std::uint64_t FileSize) {
  if (FileSize == 0)
    return createStringError("the file is empty, so not a profile");
  Signature Found{0, 0};
  if (Error E =
          readAt(0, &Found, std::min<std::size_t>(FileSize, sizeof Found)))
    return E;
  if (Found.Magic != Signature::ExpectedMagic)
    return createStringError("not a profile: its magic number is wrong");
  if (FileSize != sizeof Found && FileSize < sizeof Header &&
      Found.Version <= Signature::CurrentVersion)
    return createStringError("the profile is cut short within its header");
  if (Found.Version == 0 || Found.Version > Signature::CurrentVersion)
    return createStringError(
        "the profile has version " + Twine(Found.Version) +
        (Found.Version ? ", newer than the " : ", not the ") +
        Twine(Signature::CurrentVersion) + " that this profcc reads");
  return Error::success();
}

/// Buckets never return to an earlier value, so two equal readings are of one
/// moment. Then no record is seen without the older ones that it names.
Error InputFile::readHeader() {
  constexpr int MaxReadings = 1000;
  for (int Reading = 0; Reading < MaxReadings; ++Reading) {
    FileHeader Last = Header;
    if (Error E = readAt(0, &Header, sizeof Header))
      return E;
    if (std::ranges::equal(Last.Buckets, Header.Buckets))
      break;
  }
  return readEnd();
}

/// A file grows before its header says so, hence the order of the readings.
Error InputFile::readEnd() {
  std::uint64_t Used = 0;
  if (Error E = readAt(offsetof(FileHeader, Used), &Used, sizeof Used))
    return E;
  if (Used > MaxFileSize - sizeof Header)
    return createStringError("the header claims " + Twine(Used) +
                             " bytes of records, past the limit of " +
                             Twine(MaxFileSize));
  End = sizeof Header + Used;
  std::uint64_t Size = lseek(Descriptor, 0, SEEK_END);
  if (End > Size)
    return createStringError("the profile is cut short: it has " + Twine(Size) +
                             " bytes of " + Twine(End));
  return Error::success();
}

Error InputFile::readAt(std::uint64_t Offset, void *Into, std::size_t Size) {
  MutableArrayRef<char> Rest(static_cast<char *>(Into), Size);
  while (!Rest.empty()) {
    Expected<std::size_t> Got = sys::fs::readNativeFileSlice(
        Descriptor, Rest, Offset + Size - Rest.size());
    if (!Got)
      return Got.takeError();
    if (*Got == 0)
      return createStringError("the profile was cut short while it was read");
    Rest = Rest.drop_front(*Got);
  }
  for (const auto &[Start, Bytes] : Journal)
    for (std::uint64_t At = std::max(Start, Offset);
         At < std::min(Start + Bytes.size(), Offset + Size); ++At)
      static_cast<std::uint8_t *>(Into)[At - Offset] = Bytes[At - Start];
  return Error::success();
}

Expected<Located> InputFile::locate(std::uint64_t Offset, const Twine &From) {
  auto Fits = [&](std::uint64_t Size) {
    return Offset <= End && Size <= End - Offset;
  };
  // A running program may have added a bank since the header was read.
  if (!Fits(sizeof(RecordHeader)))
    if (Error E = readEnd())
      return E;
  if (Offset < sizeof Header || Offset % RecordAlignment ||
      !Fits(sizeof(RecordHeader)))
    return createStringError(From + " refers to offset " + Twine(Offset) +
                             ", where no record can be in a profile of " +
                             Twine(End) + " bytes");
  Located Found{Offset, {}};
  if (Error E = readAt(Offset, &Found.Header, sizeof Found.Header))
    return E;
  std::uint64_t Size = Found.Header.Size;
  if (Size < sizeof(RecordHeader) || !Fits(Size))
    return Found.fault("its size of " + Twine(Size) + " is not between " +
                       Twine(sizeof(RecordHeader)) + " and the " +
                       Twine(End - Offset) + " bytes that remain");
  auto After = Seen.lower_bound(Offset);
  if ((After != Seen.end() && After->first < Offset + Size) ||
      (After != Seen.begin() && std::prev(After)->second > Offset))
    return Found.fault("it overlaps another record, or is referred to twice");
  Seen.emplace_hint(After, Offset, Offset + Size);
  return Found;
}

Expected<std::optional<Located>> InputFile::find(RecordKind Kind,
                                                 std::uint64_t Key) {
  Seen.clear();
  for (std::uint64_t Offset = Header.bucketOf(Key); Offset;) {
    Expected<Located> Found = locate(Offset, "a chain");
    if (!Found)
      return Found.takeError();
    if (Found->Header.Kind == Kind && Found->Header.Key == Key)
      return *Found;
    Offset = Found->Header.Next;
  }
  return std::nullopt;
}

Error InputFile::readRun(RunRecord &Run, std::vector<std::uint8_t> &Path) {
  Expected<Located> Where = locate(RunRecord::Offset, "a live file");
  if (!Where)
    return Where.takeError();
  if (Where->Header.Kind != RunRecord::Kind)
    return Where->fault("it stands where a run record should");
  return read(*Where, Run, &Path, MaxPathSize);
}

Expected<std::vector<Located>> InputFile::listRecords() {
  std::vector<Located> Records;
  for (std::uint64_t &Bucket : Header.Buckets) {
    std::uint64_t Length = 0;
    for (std::uint64_t Offset = Bucket; Offset;) {
      Expected<Located> Found =
          Length ? locate(Offset, "the record at offset " +
                                      Twine(Records.back().Offset))
                 : locate(Offset, "the header");
      if (!Found)
        return Found.takeError();
      if (&Header.bucketOf(Found->Header.Key) != &Bucket)
        return Found->fault("its key belongs to another chain");
      if (++Length > MaxChainLength)
        return Found->fault("its chain is past the limit of " +
                            Twine(MaxChainLength) + " records");
      Records.push_back(*Found);
      Offset = Found->Header.Next;
    }
  }
  return Records;
}

Error InputFile::read(const Located &Where, void *Fixed, std::size_t Size,
                      std::vector<std::uint8_t> *Tail,
                      std::uint64_t TailLimit) {
  if (Where.Header.Size < Size)
    return Where.fault("its size of " + Twine(Where.Header.Size) +
                       " is below the " + Twine(Size) + " of its kind");
  if (Error E = readAt(Where.Offset, Fixed, Size); E || !Tail)
    return E;
  std::uint64_t TailSize = Where.Header.Size - Size;
  if (TailSize > TailLimit)
    return Where.fault("its contents of " + Twine(TailSize) +
                       " bytes are past the limit of " + Twine(TailLimit));
  Tail->resize(TailSize);
  return readAt(Where.Offset + Size, Tail->data(), TailSize);
}

Error InputFile::scan(
    const Located &Where,
    function_ref<void(std::uint64_t, ArrayRef<std::uint64_t>)> Visit) {
  constexpr std::uint64_t LongestPiece = 64 * BlockSize;
  const std::uint64_t First = Where.Offset + sizeof(RecordHeader);
  const std::uint64_t Last = Where.Offset + Where.Header.Size;
  // Pieces grow while the data goes on. Asking where it ends would cost time
  // in proportion to the rest of a dense file, for each record.
  std::uint64_t Piece = BlockSize / 2;
  for (std::uint64_t At = First, Size = 0; At < Last; At += Size) {
    // The journal may fill a hole.
    off_t Data = Journal.empty() ? lseek(Descriptor, At, SEEK_DATA)
                                 : static_cast<off_t>(At);
    if (Data < 0 ? errno == ENXIO : Data >= static_cast<off_t>(Last))
      break;
    bool SkipsHole = Data > static_cast<off_t>(At);
    Piece = SkipsHole ? BlockSize : std::min(2 * Piece, LongestPiece);
    if (SkipsHole)
      At = alignDown(Data, 8);
    Size = std::min(alignDown(At + Piece, BlockSize), Last) - At;
    Buffer.resize(divideCeil(Size, 8));
    Buffer.back() = 0;
    if (Error E = readAt(At, Buffer.data(), Size))
      return E;
    Visit(At - First, Buffer);
  }
  return Error::success();
}

} // namespace profcc
