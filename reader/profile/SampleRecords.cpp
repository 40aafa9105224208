#include "reader/profile/SampleRecords.h"

#include "format/description/Bytes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace profcc::layout;

namespace profcc {
namespace {

struct FoundRecord {
  Located Where;
  SamplesRecord Fixed;

  std::uint64_t room() const { return Where.Header.Size - sizeof Fixed; }
};
/// By build, with the current one last.
using FoundRecords = std::map<std::uint64_t, std::vector<FoundRecord>>;

Expected<FoundRecords> listSampleRecords(InputFile &File, bool MustBeSound) {
  if (Error E = File.restart())
    return E;
  Expected<std::vector<Located>> All = File.listRecords();
  if (!All)
    return All.takeError();
  FoundRecords Found;
  for (const Located &Where : *All) {
    if (Where.Header.Kind != SamplesRecord::Kind)
      continue;
    FoundRecord &Each = Found[Where.Header.Key].emplace_back(Where);
    if (Error E = File.read(Where, Each.Fixed))
      return E;
    if (MustBeSound && (Each.Fixed.Check != Each.Fixed.check() ||
                        Each.Fixed.Length > Each.room()))
      return Where.fault("its fields do not match their checksum");
  }
  for (auto &[Build, Records] : Found)
    std::ranges::sort(Records, {}, [](const FoundRecord &Each) {
      return Each.Fixed.Generation;
    });
  return Found;
}

std::vector<std::uint8_t> encodeKinds(const StoredSamples &Stored) {
  ByteWriter Out;
  for (const auto &[Kind, Its] : Stored.ByKind) {
    if (Its.empty())
      continue;
    Out.number(Kind);
    Out.sized(Its.encode());
  }
  return std::move(Out.Bytes);
}

Error readKinds(InputFile &File, FoundRecord From, StoredSamples &Into) {
  std::vector<std::uint8_t> Bytes;
  if (Error E = File.read(From.Where, From.Fixed, &Bytes, MaxReaderRecordSize))
    return E;
  Bytes.resize(From.Fixed.Length);
  if (xxh3_64bits(Bytes) != From.Fixed.Hash)
    return From.Where.fault("its samples do not match their checksum");
  ByteReader In(Bytes);
  while (!In.Rest.empty()) {
    std::uint64_t Kind = In.word("a kind of thread");
    Expected<Samples> Its = Samples::decode(In.sized("its samples"));
    if (Its)
      Into.ByKind[Kind] = std::move(*Its);
    else
      In.fail(toString(Its.takeError()));
  }
  return In.failed() ? From.Where.fault(toString(In.error()))
                     : Error::success();
}

SamplesRecord recordFor(std::uint64_t Build, std::uint64_t Generation,
                        std::uint64_t Runs, ArrayRef<std::uint8_t> Bytes) {
  SamplesRecord Record{
      {SamplesRecord::Kind, sizeof Record + Bytes.size(), Build, 0},
      Generation,
      Runs,
      Bytes.size(),
      xxh3_64bits(Bytes),
      0};
  Record.Check = Record.check();
  return Record;
}

/// The fields go last, in one write, and make it the current record.
Error overwrite(InputFile &File, const Located &Where, SamplesRecord Record,
                ArrayRef<std::uint8_t> Bytes) {
  Record.Header = Where.Header;
  if (Error E = File.write(Where.Offset + sizeof Record, Bytes))
    return E;
  return File.write(Where.Offset, bytesOf(Record));
}

Error addToBuild(OpenProfile &Profile, std::uint64_t Build,
                 ArrayRef<FoundRecord> Records, StoredSamples Sum,
                 std::uint64_t Runs) {
  std::uint64_t Generation = 0;
  if (!Records.empty()) {
    StoredSamples Earlier;
    if (Error E = readKinds(Profile.File, Records.back(), Earlier))
      return E;
    Sum.add(Earlier);
    Generation = Records.back().Fixed.Generation + 1;
    Runs = SaturatingAdd(Runs, Records.back().Fixed.SampledRuns);
    Records = Records.drop_back();
  }
  std::vector<std::uint8_t> Bytes = encodeKinds(Sum);
  SamplesRecord Record = recordFor(Build, Generation, Runs, Bytes);
  for (const FoundRecord &Spare : Records)
    if (Spare.room() >= Bytes.size())
      return overwrite(Profile.File, Spare.Where, Record, Bytes);

  // Samples grow. At twice their size, few records are outgrown.
  Record.Header.Size += Bytes.size();
  if (Record.Header.Size > MaxReaderRecordSize)
    return createStringError("the samples have reached the limit of 1 GiB");
  std::vector<std::uint8_t> Whole = bytesOf(Record);
  append_range(Whole, Bytes);
  return Profile.append(Whole, /*IsChained=*/true).takeError();
}

} // namespace

Error readSamples(InputFile *File, Contents &Builds) {
  FoundRecords Found;
  if (File)
    if (Error E = listSampleRecords(*File, true).moveInto(Found))
      return E;
  for (auto &[Key, Build] : Builds) {
    std::uint64_t &Unsampled = Build.Sampled.UnsampledRuns;
    Unsampled = Build.Totals.Started;
    if (Found[Key].empty())
      continue;
    Unsampled -= std::min(Unsampled, Found[Key].back().Fixed.SampledRuns);
    if (Error E = readKinds(*File, Found[Key].back(), Build.Sampled))
      return E;
  }
  return Error::success();
}

std::optional<std::pair<SamplesRecord, std::vector<std::uint8_t>>>
recordOfSamples(std::uint64_t Key, const StoredBuild &Build) {
  std::uint64_t Started = Build.Totals.Started;
  std::uint64_t Runs = Started - std::min(Started, Build.Sampled.UnsampledRuns);
  std::vector<std::uint8_t> Bytes = encodeKinds(Build.Sampled);
  if (Runs == 0 && Bytes.empty())
    return std::nullopt;
  return std::pair(recordFor(Key, 0, Runs, Bytes), Bytes);
}

Error addSamples(OpenProfile &Profile, const SamplesByThread &New,
                 const std::map<std::uint64_t, std::uint64_t> &Runs) {
  Expected<FoundRecords> Found = listSampleRecords(Profile.File, true);
  if (!Found)
    return Found.takeError();
  std::map<std::uint64_t, std::pair<StoredSamples, std::uint64_t>> Changes;
  for (const auto &[Threads, Its] : New)
    Changes[Threads.Build].first.ByKind[Threads.Kind] = Its;
  for (auto [Build, More] : Runs)
    if (More != 0)
      Changes[Build].second = More;
  for (auto &[Build, Change] : Changes)
    if (Error E = addToBuild(Profile, Build, (*Found)[Build],
                             std::move(Change.first), Change.second))
      return E;
  return Error::success();
}

Error clearSamples(OpenProfile &Profile) {
  Expected<FoundRecords> Found = listSampleRecords(Profile.File, false);
  if (!Found)
    return Found.takeError();
  for (const auto &[Build, Records] : *Found)
    for (const FoundRecord &Each : Records)
      if (Error E = overwrite(Profile.File, Each.Where,
                              recordFor(Build, 0, 0, {}), {}))
        return E;
  return Error::success();
}

} // namespace profcc
