#include "driver/feedback/FeedbackIndex.h"

#include "format/description/Bytes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ProfileSummary.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/xxhash.h"

#include <bit>

using namespace llvm;

namespace profcc {
namespace {

/// Writer and Reader have the same members, so that one function gives
/// the layout of each structure to both.
struct Writer {
  void operator()(std::integral auto Number) { Out.number(Number); }
  void operator()(double Number) {
    Out.number(std::bit_cast<std::uint64_t>(Number));
  }
  void operator()(const std::string &Text) {
    Out.sized(arrayRefFromStringRef(Text));
  }
  void length(const auto &Items) { Out.number(Items.size()); }
  bool presence(const auto &Maybe) {
    Out.number(Maybe.has_value());
    return Maybe.has_value();
  }
  ByteWriter Out;
};

struct Reader {
  void operator()(std::integral auto &Number) { Number = In.word("a number"); }
  void operator()(double &Number) {
    Number = std::bit_cast<double>(In.word("a share"));
  }
  void operator()(std::string &Text) { Text = toStringRef(In.sized("a text")); }
  void length(auto &Items) { Items.resize(In.length(1, "a length")); }
  bool presence(auto &Maybe) {
    if (In.word("a flag"))
      Maybe.emplace();
    return Maybe.has_value();
  }
  ByteReader In;
};

void codeList(auto &Code, auto &Items, auto &&Each) {
  Code.length(Items);
  for (auto &Item : Items)
    Each(Item);
}

void codeFunction(auto &Code, auto &F) {
  Code(F.Name);
  Code(F.File);
  Code(F.Shape);
  Code(F.Share);
  codeList(Code, F.Blocks, Code);
  codeList(Code, F.Edges, Code);
  codeList(Code, F.Targets, [&](auto &Target) {
    Code(Target.Call);
    Code(Target.Name);
    Code(Target.Count);
  });
  if (Code.presence(F.Branches))
    codeList(Code, *F.Branches, [&](auto &Branch) {
      Code(Branch.Text);
      codeList(Code, Branch.Arms, Code);
    });
}

void codeSizes(auto &Code, auto &Sizes) {
  codeList(Code, Sizes, [&](auto &Site) {
    codeList(Code, Site.Where, Code);
    for (auto &Count : Site.Counts)
      Code(Count);
  });
}

void writeSummary(ByteWriter &Out, ProfileSummary *Summary) {
  Out.number(Summary ? Summary->getDetailedSummary().size() : 0);
  if (!Summary)
    return;
  for (const ProfileSummaryEntry &Entry : Summary->getDetailedSummary())
    for (std::uint64_t Number :
         {std::uint64_t{Entry.Cutoff}, Entry.MinCount, Entry.NumCounts})
      Out.number(Number);
  for (std::uint64_t Number :
       {Summary->getTotalCount(), Summary->getMaxCount(),
        Summary->getMaxInternalCount(), Summary->getMaxFunctionCount(),
        std::uint64_t{Summary->getNumCounts()},
        std::uint64_t{Summary->getNumFunctions()}})
    Out.number(Number);
}

std::shared_ptr<ProfileSummary> readSummary(ByteReader &In) {
  // The items of a braced list are read from left to right.
  auto Wide = [&] { return In.word("the summary"); };
  auto Narrow = [&] { return In.number("the summary"); };
  SummaryEntryVector Entries;
  for (auto Left = In.length(3, "the summary"); Left; --Left)
    Entries.push_back({Narrow(), Wide(), Wide()});
  if (Entries.empty())
    return nullptr;
  return std::make_shared<ProfileSummary>(
      ProfileSummary{ProfileSummary::PSK_Instr, Entries, Wide(), Wide(), Wide(),
                     Wide(), Narrow(), Narrow()});
}

std::uint64_t bucketOf(StringRef Name, std::uint64_t Buckets) {
  return 1 + xxh3_64bits(Name) % (Buckets - 1);
}

std::optional<ArrayRef<std::uint8_t>> readBucket(ArrayRef<std::uint8_t> Index,
                                                 std::uint64_t Bucket) {
  auto WordAt = [&](std::uint64_t Offset) {
    return support::endian::read64le(&Index[Offset]);
  };
  if (Index.size() / 8 < Bucket + 2)
    return std::nullopt;
  std::uint64_t Start = WordAt(8 * Bucket), End = WordAt(8 * (Bucket + 1));
  if (End > Index.size() || Start > End || End - Start < 8)
    return std::nullopt;
  ArrayRef<std::uint8_t> Bytes = Index.slice(Start + 8, End - Start - 8);
  return xxh3_64bits(Bytes) == WordAt(Start) ? std::optional(Bytes)
                                             : std::nullopt;
}

} // namespace

void writeIndex(raw_ostream &Out, const SolvedProfile &Counts,
                StringRef Stamp) {
  std::vector<std::vector<std::uint8_t>> Buckets(Counts.functionCount() / 4 +
                                                 2);
  std::vector<std::pair<std::uint64_t, std::vector<std::uint8_t>>> Records(
      Counts.functionCount());
  Counts.forEachFunction([&](std::size_t Number, const RecordedFunction &F) {
    Writer Code;
    codeFunction(Code, F);
    Records[Number] = {bucketOf(F.Name, Buckets.size()), Code.Out.Bytes};
  });
  for (auto &[Bucket, Bytes] : Records)
    append_range(Buckets[Bucket],
                 std::exchange(Bytes, std::vector<std::uint8_t>()));

  Writer Common;
  Common(Stamp.str());
  Common(Buckets.size());
  writeSummary(Common.Out, Counts.common().Summary.get());
  codeSizes(Common, Counts.common().Sizes);
  Buckets.front() = std::move(Common.Out.Bytes);

  support::endian::Writer Words(Out, endianness::little);
  std::uint64_t Offset = 8 * (Buckets.size() + 1);
  Words.write(Offset);
  for (const auto &Bytes : Buckets)
    Words.write(Offset += 8 + Bytes.size());
  for (const auto &Bytes : Buckets) {
    Words.write(xxh3_64bits(Bytes));
    Out << toStringRef(Bytes);
  }
}

std::optional<RecordedProfile> lookUp(ArrayRef<std::uint8_t> Index,
                                      StringRef Stamp,
                                      ArrayRef<StringRef> Names) {
  Reader Common{
      ByteReader(readBucket(Index, 0).value_or(ArrayRef<std::uint8_t>()))};
  std::string Found;
  std::uint64_t Buckets = 0;
  Common(Found);
  Common(Buckets);
  if (Found != Stamp || Buckets < 2 || Buckets > Index.size())
    return std::nullopt;
  RecordedProfile Result;
  Result.Summary = readSummary(Common.In);
  codeSizes(Common, Result.Sizes);

  for (StringRef Name : Names) {
    std::optional<ArrayRef<std::uint8_t>> Bytes =
        readBucket(Index, bucketOf(Name, Buckets));
    if (!Bytes)
      return std::nullopt;
    for (Reader Code{ByteReader(*Bytes)}; !Code.In.Rest.empty();) {
      RecordedFunction F;
      codeFunction(Code, F);
      if (F.Name == Name)
        Result.Functions.push_back(std::move(F));
    }
  }
  return Result;
}

} // namespace profcc
