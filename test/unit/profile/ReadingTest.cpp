#include "reader/profile/Profile.h"
#include "test/unit/Catch.h"
#include "test/unit/profile/Sample.h"

using namespace profcc;
using namespace profcc::layout;

namespace {

/// A sound file of one build, whose records a test may change in place.
struct Victim {
  std::string Bytes = sample::bytesOf({sample::build("a", "/a", 1)});
  sample::Folder Scratch;

  template <typename T> T &at(std::uint64_t Offset) {
    return *reinterpret_cast<T *>(&Bytes[Offset]);
  }
  FileHeader &header() { return at<FileHeader>(0); }
  template <typename Record> Record &record() {
    for (std::uint64_t Offset : header().Buckets)
      for (; Offset; Offset = at<RecordHeader>(Offset).Next)
        if (at<RecordHeader>(Offset).Kind == Record::Kind)
          return at<Record>(Offset);
    abort();
  }
  BuildRecord &build() { return record<BuildRecord>(); }
  LedgerRecord &ledger() { return record<LedgerRecord>(); }
  ModuleHeader &module() {
    return *reinterpret_cast<ModuleHeader *>(&build() + 1);
  }

  /// The error's message, which must start with the file's name, without that.
  std::string fault() {
    std::string Path = Scratch.save("p", Bytes);
    std::string Message = toString(readProfiles(Path).takeError());
    if (Message.empty())
      return Message;
    REQUIRE(Message.starts_with(Path + ": "));
    return Message.substr(Path.size() + 2);
  }
};

} // namespace

#define DAMAGE(Change, Message)                                                \
  SECTION(#Change) {                                                           \
    Change;                                                                    \
    CHECK(fault() == Message);                                                 \
  }

TEST_CASE_METHOD(Victim, "a damaged header is refused") {
  DAMAGE(Bytes.clear(), "the file is empty, so not a profile");
  DAMAGE(Bytes = "text", "not a profile: its magic number is wrong");
  DAMAGE(Bytes.resize(100), "the profile is cut short within its header");
  DAMAGE(Bytes.resize(5000),
         "the profile is cut short: it has 5000 bytes of 14008");
  DAMAGE(header().Start.Version = 3,
         "the profile has version 3, newer than the 2 that this "
         "profcc reads");
  DAMAGE(header().Used = -1, "the header claims 18446744073709551615 bytes of "
                             "records, past the limit of 4398046511104");
  DAMAGE(header().Buckets[0] = 8, "the header refers to offset 8, where no "
                                  "record can be in a profile of 14008 bytes");
}

TEST_CASE_METHOD(Victim, "a damaged build is refused") {
  const std::string Build = "build record at offset 2048: ";
  DAMAGE(build().Header.Size = 1 << 20,
         Build + "its size of 1048576 is not between 32 and the 11960 bytes "
                 "that remain");
  DAMAGE(build().Header.Size = 40,
         Build + "its size of 40 is below the 72 of its kind");
  DAMAGE(build().Header.Next = 2048,
         Build + "it overlaps another record, or is referred to twice");
  DAMAGE(++build().Header.Key, Build + "its key belongs to another chain");
  DAMAGE(++build().LinkerId, Build + "its contents do not match its key");
  DAMAGE(build().CountersSize = 1ULL << 40,
         Build + "it is past the limit of 134217728 counters");
  DAMAGE(module().Magic = 1, Build + "module 0: its magic number is wrong");
  DAMAGE(module().Version = 3, Build + "module 0: its description has version "
                                       "3, and this profcc reads 1 to 2");
  DAMAGE(module().CounterWidth = 4,
         Build + "module 0: its counters are 4 bytes wide, not 1 or 8");
  DAMAGE(module().PayloadSize = 999, Build +
                                         "module 0: its description of 999 "
                                         "bytes runs past the 48 that remain");
  DAMAGE(++module().Hash,
         Build + "module 0: its description does not match its hash");
  DAMAGE(module().CounterCount = 3,
         Build + "module 0: its 3 counters at offset "
                 "0 do not lie in the section of 16 bytes");
  DAMAGE(module().CountersOffset = -8,
         Build + "module 0: its 2 counters at offset "
                 "-8 do not lie in the section of 16 bytes");
  DAMAGE(module().CounterWidth = 1, Build + "two modules share counters");
}

TEST_CASE_METHOD(Victim, "a damaged ledger, bank or text is refused") {
  const std::string Ledger = "ledger record at offset 12288: ";
  DAMAGE(ledger().SlotCount = -1,
         Ledger + "it is past the limit of 49152 banks");
  DAMAGE(ledger().Header.Kind = {}, "record at offset 12288: it has no kind");
  DAMAGE(ledger().Slots[1] = ledger().Slots[0],
         "bank record at offset 8192: it overlaps another record, or is "
         "referred to twice");
  DAMAGE(
      std::swap(ledger().Flags, ledger().Slots[0].Bank),
      Ledger +
          "it refers to offset 4096, which does not hold its build's counters");
  DAMAGE(at<RecordHeader>(8192).Size = 40,
         "bank record at offset 8192: it holds 8 bytes of counters, and its "
         "build has 16");
  DAMAGE(at<char>(4096 + 33) = 2,
         "flags record at offset 4096: a flag is neither 0 nor 1");
  DAMAGE(--record<ImageRecord>().Header.Size,
         "image record at offset 2200: its contents do not match its key");
}

TEST_CASE_METHOD(Victim, "what a killed or a later writer leaves is accepted") {
  SECTION("only a signature") { Bytes.resize(sizeof(Signature)); }
  SECTION("unused space") { Bytes += "reserved, but never published"; }
  SECTION("a slot without a bank") { ledger().SlotCount = 2; }
  SECTION("a new kind") { record<ImageRecord>().Header.Kind = RecordKind{77}; }
  CHECK(fault().empty());
}

TEST_CASE_METHOD(Victim, "no changed byte of a description goes unnoticed") {
  // The padding after each payload has no meaning.
  constexpr std::size_t Size = sizeof(BuildRecord) + sizeof(ModuleHeader) + 1;
  for (std::size_t At = sizeof(RecordKind); At < Size; ++At) {
    INFO(At);
    Bytes[sizeof(FileHeader) + At] ^= 0x10;
    CHECK_FALSE(fault().empty());
    Bytes[sizeof(FileHeader) + At] ^= 0x10;
  }
}
