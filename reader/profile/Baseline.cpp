#include "reader/profile/Baseline.h"

#include "format/file/ReaderRecords.h"
#include "reader/profile/CountsEncoding.h"
#include "reader/profile/Reading.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

#include <atomic>
#include <chrono>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/uio.h>
#include <unistd.h>

using namespace llvm;
using namespace profcc::layout;

namespace profcc {
namespace {

Expected<Located> locateBaseline(InputFile &File, std::uint64_t Offset) {
  Expected<Located> Found = File.locate(Offset, "the header");
  if (Found && Found->Header.Kind != BaselineRecord::Kind)
    return Found->fault("it stands where a baseline should");
  return Found;
}

Expected<std::vector<std::uint8_t>> readOnce(InputFile &File,
                                             std::uint64_t Offset) {
  Expected<Located> Where = locateBaseline(File, Offset);
  if (!Where)
    return Where.takeError();
  BaselineRecord Record;
  std::vector<std::uint8_t> Bytes;
  if (Error E = File.read(*Where, Record, &Bytes, MaxReaderRecordSize))
    return E;
  Bytes.resize(std::min(Bytes.size(), Record.Length));
  if (xxh3_64bits(Bytes) != Record.Header.Key)
    return Where->fault("its contents do not match its key; 'profread reset' "
                        "writes a new one");
  return Bytes;
}

/// Changes a file that programs may be counting in, by the rules that they
/// follow themselves (see "Writing" in docs/format.md).
class Resetter {
public:
  Error run(StringRef Path);

private:
  FileHeader &header() { return *reinterpret_cast<FileHeader *>(Map.data()); }
  Error write(std::uint64_t Offset, ArrayRef<std::uint8_t> Bytes);
  Error reserve(std::uint64_t Offset, std::uint64_t Size);
  Expected<std::uint64_t> takeSpace(std::uint64_t Size);
  std::optional<Located> findSpare();
  Error publish(const Contents &Builds);
  Error clearFlags(StringRef Path, Contents &Builds);

  InputFile File;
  sys::fs::mapped_file_region Map; ///< Of the header alone.
};

Error Resetter::write(std::uint64_t Offset, ArrayRef<std::uint8_t> Bytes) {
  while (!Bytes.empty()) {
    ssize_t Size =
        pwrite(File.descriptor(), Bytes.data(), Bytes.size(), Offset);
    if (Size < 0)
      return lastSystemError();
    Bytes = Bytes.drop_front(Size);
    Offset += Size;
  }
  return Error::success();
}

/// Neither way can overwrite or cut off what a program adds meanwhile.
Error Resetter::reserve(std::uint64_t Offset, std::uint64_t Size) {
  if (fallocate(File.descriptor(), 0, Offset, Size) == 0)
    return Error::success();
  if (errno != EOPNOTSUPP)
    return lastSystemError();
  auto End = static_cast<off_t>(Offset + Size);
  std::array<char, BlockSize> Zeros{};
  iovec Block{Zeros.data(), Zeros.size()};
  while (lseek(File.descriptor(), 0, SEEK_END) < End)
    if (pwritev2(File.descriptor(), &Block, 1, 0, RWF_APPEND) < 0)
      return lastSystemError();
  return Error::success();
}

Expected<std::uint64_t> Resetter::takeSpace(std::uint64_t Size) {
  std::atomic_ref Used(header().Used);
  for (std::uint64_t Before = Used;;) {
    std::uint64_t Offset =
        roundUp(sizeof(FileHeader) + Before, RecordAlignment);
    if (Size > MaxReaderRecordSize || Offset + Size > MaxFileSize)
      return createStringError(
          "the profile has reached the limits of its format");
    if (Error E = reserve(Offset, Size))
      return E;
    if (Used.compare_exchange_strong(Before,
                                     Offset + Size - sizeof(FileHeader)))
      return Offset;
  }
}

/// The baseline before the current one. This comes after all other records have
/// been located, so a damaged offset cannot lead to one of them.
std::optional<Located> Resetter::findSpare() {
  std::optional<Located> Current =
      expectedToOptional(locateBaseline(File, header().Baseline));
  if (!Current)
    return std::nullopt;
  return expectedToOptional(locateBaseline(File, Current->Header.Next));
}

Error Resetter::publish(const Contents &Builds) {
  std::vector<std::uint8_t> Bytes = encodeBaseline(Builds);
  std::uint64_t Needed = sizeof(BaselineRecord) + Bytes.size();
  std::uint64_t Offset = 0, Size = 0;
  if (std::optional Spare = findSpare();
      Spare && Spare->Header.Size >= Needed) {
    Offset = Spare->Offset;
    Size = Spare->Header.Size;
  } else {
    // Baselines grow as more code runs. At twice the size, few are outgrown.
    Size = roundUp(2 * Needed, BlockSize);
    if (Error E = takeSpace(Size).moveInto(Offset))
      return E;
  }
  BaselineRecord Record{
      {BaselineRecord::Kind, Size, xxh3_64bits(Bytes), header().Baseline},
      Bytes.size()};
  const auto *Start = reinterpret_cast<const std::uint8_t *>(&Record);
  Bytes.insert(Bytes.begin(), Start, Start + sizeof Record);
  if (Error E = write(Offset, Bytes))
    return E;
  std::atomic_ref(header().Baseline) = Offset;
  return Error::success();
}

/// Flags cannot be reset by subtraction: one that is 1 in the baseline would
/// read as 0 for ever. But programs only store 1 in a flag, so it is safe to
/// store 0. The first baseline hides the old flags while they are cleared, and
/// a second one, without them, lets those that are set afterwards show.
Error Resetter::clearFlags(StringRef Path, Contents &Builds) {
  bool HasCleared = false;
  for (auto &[Key, Build] : Builds) {
    if (!is_contained(Build.Flags, 1))
      continue;
    std::ranges::fill(Build.Flags, 0);
    if (Error E = write(Build.FlagsOffset + sizeof(RecordHeader), Build.Flags))
      return E;
    HasCleared = true;
  }
  if (!HasCleared)
    return Error::success();

  // A process that started meanwhile may have set a flag that is now cleared.
  Expected<Contents> Now = readSinceCreation(File, Path);
  if (!Now)
    return Now.takeError();
  for (auto &[Key, Build] : Builds)
    Build.Cut.AtStart = (*Now)[Key].Totals.Started - Build.Totals.Started;
  return publish(Builds);
}

Error Resetter::run(StringRef Path) {
  if (Error E = File.open(Path, /*ToChange=*/true))
    return E;
  // Resets take turns. Programs and readers never wait for this lock.
  if (flock(File.descriptor(), LOCK_EX) < 0)
    return lastSystemError();
  Expected<Contents> Builds = readSinceCreation(File, Path);
  if (!Builds || Builds->empty())
    return Builds.takeError();

  std::error_code Cause;
  Map = {File.descriptor(), sys::fs::mapped_file_region::readwrite,
         sizeof(FileHeader), 0, Cause};
  if (Cause)
    return errorCodeToError(Cause);
  std::chrono::nanoseconds Now =
      std::chrono::system_clock::now().time_since_epoch();
  for (auto &[Key, Build] : *Builds)
    Build.Cut.LastReset = Now.count();
  if (Error E = publish(*Builds))
    return E;
  return clearFlags(Path, *Builds);
}

} // namespace

Error resetProfile(StringRef Path) {
  return withPath(Path, Resetter().run(Path));
}

/// The second reset from now overwrites the record that is being read. Then its
/// key does not match, or the header no longer refers to it.
Expected<std::vector<std::uint8_t>> readBaseline(InputFile &File) {
  constexpr int MaxAttempts = 100;
  for (int Attempt = 1;; ++Attempt) {
    std::uint64_t Offset = File.header().Baseline;
    if (!Offset)
      return std::vector<std::uint8_t>();
    Expected<std::vector<std::uint8_t>> Bytes = readOnce(File, Offset);
    if (Error E = File.restart())
      return joinErrors(std::move(E), Bytes.takeError());
    if ((Bytes && File.header().Baseline == Offset) || Attempt == MaxAttempts)
      return Bytes;
    consumeError(Bytes.takeError());
  }
}

} // namespace profcc
