#include "reader/profile/Baseline.h"

#include "format/file/ReaderRecords.h"
#include "reader/profile/CountsEncoding.h"
#include "reader/profile/Reading.h"
#include "reader/profile/SampleRecords.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

#include <chrono>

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

/// The baseline before the current one. This comes after all other records have
/// been located, so a damaged offset cannot lead to one of them.
std::optional<Located> findSpare(InputFile &File) {
  std::optional<Located> Current =
      expectedToOptional(locateBaseline(File, File.header().Baseline));
  if (!Current)
    return std::nullopt;
  return expectedToOptional(locateBaseline(File, Current->Header.Next));
}

Error publish(OpenProfile &Profile, const Contents &Builds) {
  InputFile &File = Profile.File;
  std::vector<std::uint8_t> Bytes = encodeBaseline(Builds);
  std::uint64_t Needed = sizeof(BaselineRecord) + Bytes.size();
  std::optional<Located> Spare = findSpare(File);
  bool Fits = Spare && Spare->Header.Size >= Needed;
  // Baselines grow as more code runs. At twice the size, few are outgrown.
  std::uint64_t Size =
      Fits ? Spare->Header.Size : roundUp(2 * Needed, BlockSize);
  if (Size > MaxReaderRecordSize)
    return createStringError(
        "the profile has reached the limits of its format");
  BaselineRecord Record{
      {BaselineRecord::Kind, Size, xxh3_64bits(Bytes), File.header().Baseline},
      Bytes.size()};
  Bytes.insert(Bytes.begin(), bytesOf(Record).begin(), bytesOf(Record).end());
  std::uint64_t Offset = Fits ? Spare->Offset : 0;
  if (Error E =
          Fits ? File.write(Offset, Bytes)
               : Profile.append(Bytes, /*IsChained=*/false).moveInto(Offset))
    return E;
  return File.write(offsetof(FileHeader, Baseline), bytesOf(Offset));
}

/// Flags cannot be reset by subtraction: one that is 1 in the baseline would
/// read as 0 for ever. But programs only store 1 in a flag, so it is safe to
/// store 0. The first baseline hides the old flags while they are cleared, and
/// a second one, without them, lets those that are set afterwards show.
Error clearFlags(OpenProfile &Profile, Contents &Builds) {
  bool HasCleared = false;
  for (auto &[Key, Build] : Builds) {
    if (!is_contained(Build.Flags, 1))
      continue;
    std::ranges::fill(Build.Flags, 0);
    for (const auto &[Path, Offset] : Build.FlagsRecords) {
      InputFile File;
      if (Error E = File.open(Path, /*ToChange=*/true))
        return E;
      if (Error E = File.write(Offset + sizeof(RecordHeader), Build.Flags))
        return E;
    }
    HasCleared = true;
  }
  if (!HasCleared)
    return Error::success();
  if (Error E = readSinceCreation(Profile).takeError()) // For findSpare.
    return E;
  return publish(Profile, Builds);
}

Error reset(StringRef Path) {
  OpenProfile Profile;
  if (Error E = Profile.open(Path, OpenProfile::ToChange))
    return E;
  if (Error E = clearSamples(Profile))
    return E;
  Expected<Contents> Builds = readSinceCreation(Profile);
  if (!Builds || Builds->empty())
    return Builds.takeError();
  std::chrono::nanoseconds Now =
      std::chrono::system_clock::now().time_since_epoch();
  for (auto &[Key, Build] : *Builds)
    Build.Cut.LastReset = Now.count();
  if (Error E = publish(Profile, *Builds))
    return E;
  return clearFlags(Profile, *Builds);
}

} // namespace

Error resetProfile(StringRef Path) { return withPath(Path, reset(Path)); }

Expected<std::vector<std::uint8_t>> readBaseline(InputFile &File) {
  if (Error E = File.restart())
    return E;
  if (!File.header().Baseline)
    return std::vector<std::uint8_t>();
  Expected<Located> Where = locateBaseline(File, File.header().Baseline);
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

} // namespace profcc
