// The layout of a profile and of a live file, which docs/format.md specifies.
// LiveFiles.h says how the two differ.
//
// The processes of a run change its live file at once through shared mappings,
// and any of them may be killed at any instruction. So nobody holds a lock, and
// nothing is ever moved or removed. A writer takes space at the end, fills it,
// and only then makes it reachable by storing its offset in one word. What a
// dead writer left half done is never reached. Zero is the first value of every
// word that changes.

#ifndef PROFCC_FORMAT_FILE_LAYOUT_H
#define PROFCC_FORMAT_FILE_LAYOUT_H

#include "format/file/Module.h"

#include <cstddef>
#include <cstdint>

namespace profcc::layout {

// Limits. Readers and writers refuse what is past them.
constexpr std::uint64_t MaxFileSize = std::uint64_t{1} << 42;
constexpr std::uint64_t MaxModulesSize = std::uint64_t{1} << 31;
constexpr std::uint64_t MaxCounters = std::uint64_t{1} << 27; ///< Per width.
constexpr std::uint64_t MaxChainLength = 4096;
constexpr std::uint64_t MaxLedgers = 512;     ///< Per build.
constexpr std::uint64_t MaxExecutions = 1000; ///< Per build.
constexpr std::uint64_t MaxThreadKinds = 256; ///< Per process.
constexpr std::uint64_t MaxArgumentsSize = 32768;
constexpr std::uint64_t MaxPathSize = 4096;

constexpr std::uint64_t RecordAlignment = 8;
/// Banks and flags fill whole blocks of this size.
constexpr std::uint64_t BlockSize = 4096;

constexpr std::uint64_t roundUp(std::uint64_t N, std::uint64_t Unit) {
  return (N + Unit - 1) / Unit * Unit;
}

constexpr std::uint64_t saturatingSum(std::uint64_t A, std::uint64_t B) {
  return A + B < A ? UINT64_MAX : A + B;
}

/// Makes the keys of records. It is small enough for the runtime to carry.
class Hasher {
public:
  Hasher &add(std::uint64_t Word) {
    Value = (Value ^ Word) * 0x9e3779b97f4a7c15;
    Value ^= Value >> 32;
    return *this;
  }
  Hasher &add(const char *Bytes, std::size_t Size) {
    add(Size);
    for (std::size_t I = 0; I < Size; ++I)
      add(static_cast<unsigned char>(Bytes[I]));
    return *this;
  }
  std::uint64_t value() const { return Value; }

private:
  std::uint64_t Value = 1;
};

/// The first bytes of every version. Alone they make a profile of no runs.
struct Signature {
  static constexpr std::uint64_t ExpectedMagic = 0x0a6363666f727089;
  static constexpr std::uint64_t CurrentVersion = 2;

  std::uint64_t Magic = ExpectedMagic; ///< "\x89profcc\n"
  std::uint64_t Version = CurrentVersion;
};

struct FileHeader {
  static constexpr std::uint64_t BucketCount = 251;

  Signature Start;
  /// The bytes taken after this header. The file is never shorter.
  std::uint64_t Used;
  /// The latest time handed out, so that time never runs backwards in a file.
  std::uint64_t Clock;
  /// The offset of the counts that readers subtract, which `profread reset`
  /// writes, or 0. Programs ignore it.
  std::uint64_t Baseline;
  /// A hash table: the newest record of each chain.
  std::uint64_t Buckets[BucketCount];

  std::uint64_t &bucketOf(std::uint64_t Key) {
    return Buckets[Key % BucketCount];
  }
};
static_assert(sizeof(FileHeader) == 2048);

enum class RecordKind : std::uint64_t {
  Build = 1,
  Ledger = 2,
  Image = 3,
  Execution = 4,
  // These are reached from a ledger, and their key is their build's.
  Bank = 5,
  Flags = 6,
  ThreadKind = 7,
  Endings = 8,
  Mentions = 9,
  Run = 10,
  Share = 11,
  Labelled = 12,
  // Kinds 32 to 39 are for records that only profread writes.
};

struct RecordHeader {
  RecordKind Kind;
  std::uint64_t Size; ///< This header included, padding not.
  std::uint64_t Key;
  /// The offset of the next record of the chain, or 0. A bank is on no chain,
  /// and has here the key of its ThreadKindRecord, or 0 if that is unknown.
  std::uint64_t Next;
};

/// Says what a build's counters mean. The image's modules section follows.
struct BuildRecord {
  static constexpr RecordKind Kind = RecordKind::Build;

  RecordHeader Header;
  std::uint64_t LinkerId; ///< A hash of the ELF build id, or 0.
  std::uint64_t CountersSize;
  std::uint64_t FlagsSize;
  /// From the modules section to the other two, as the image was loaded.
  std::int64_t CountersStart;
  std::int64_t FlagsStart;

  /// Where in a bank, or among the flags, the counters of the module start
  /// whose header lies Position bytes into the modules section.
  std::uint64_t offsetOf(const ModuleHeader &Module,
                         std::uint64_t Position) const {
    if (Module.CounterCount == 0)
      return 0;
    return Position + Module.CountersOffset -
           (Module.CounterWidth == 1 ? FlagsStart : CountersStart);
  }
};

/// Makes a build's key, which the other records name it by.
class BuildHasher {
public:
  explicit BuildHasher(const BuildRecord &Build) {
    Hash.add(Build.LinkerId).add(Build.CountersSize).add(Build.FlagsSize);
  }
  void add(const ModuleHeader &Module, std::uint64_t Offset) {
    Hash.add(Module.Hash).add(Module.CounterWidth).add(Module.CounterCount);
    Hash.add(Offset);
  }
  std::uint64_t value() const { return Hash.value(); }

private:
  Hasher Hash;
};

/// The thread that counts in a bank, in one word so that it can be swapped.
struct Owner {
  std::uint64_t Word = 0; ///< 0 is nobody.

  static constexpr std::uint64_t ThreadMask = (1 << 22) - 1;
  /// The bank is for some thread of that process, until the process ends.
  static constexpr std::uint64_t OnBehalf = 1 << 22;

  static Owner of(std::uint32_t Domain, std::uint32_t Thread) {
    return {std::uint64_t{Domain} << 32 | Thread};
  }
  /// A hash of the boot and the pid namespace, in which thread() has meaning.
  std::uint32_t domain() const { return Word >> 32; }
  std::uint32_t thread() const { return Word & ThreadMask; }
  bool isOnBehalf() const { return Word & OnBehalf; }
  /// This owner, taking over from Last. Bits 23 to 31 count changes of owner,
  /// so a stale compare-and-swap fails even if a thread id has been reused.
  Owner after(Owner Last) const {
    return {Word | ((Last.Word + (1 << 23)) & 0xff800000)};
  }
};

/// The domain of a process, from the text of /proc/sys/kernel/random/boot_id
/// and the target of the link /proc/self/ns/pid. It is never 0.
inline std::uint32_t domainOf(const char *BootId, std::size_t BootIdSize,
                              const char *Namespace,
                              std::size_t NamespaceSize) {
  auto Domain = static_cast<std::uint32_t>(
      Hasher().add(BootId, BootIdSize).add(Namespace, NamespaceSize).value());
  return Domain ? Domain : 1;
}

struct Slot {
  std::uint64_t Owner;
  std::uint64_t Bank; ///< The offset of a bank, or 0.
};

/// What happened to the processes of one build.
struct Tally {
  std::uint64_t Started;      ///< Loads of the image, and forks.
  std::uint64_t Finished;     ///< Those that reached exit or dlclose.
  std::uint64_t Lost;         ///< Threads that had nowhere to count.
  std::uint64_t UnlistedRuns; ///< Runs that have no execution record.
};

/// Lists banks. The fields from Totals to Cursor serve in ledger 0 only.
struct LedgerRecord {
  static constexpr RecordKind Kind = RecordKind::Ledger;
  static constexpr std::uint64_t Capacity = 96;

  RecordHeader Header;
  std::uint64_t Build;
  std::uint64_t Index;
  Tally Totals;
  std::uint64_t Flags;      ///< The offset of the build's flags, or 0.
  std::uint64_t Executions; ///< How many execution records name the build.
  std::uint64_t SlotCount;  ///< Slots in use, over all its ledgers.
  std::uint64_t Cursor;     ///< As in a kind, for a build of only flags.
  Slot Slots[Capacity];

  static std::uint64_t keyOf(std::uint64_t Build, std::uint64_t Index) {
    return Hasher().add(Build).add(Index).value();
  }
};
constexpr std::uint64_t MaxBanks = MaxLedgers * LedgerRecord::Capacity;

enum class ThreadRole : std::uint64_t {
  Main = 1,    ///< The first thread of a process that was started by exec.
  Child = 2,   ///< The first thread of a child of fork.
  Started = 3, ///< Any other.
};

/// What threads must have in common to take over each other's banks. A thread
/// is of the same kind in every image of its process.
struct ThreadKind {
  ThreadRole Role;
  /// For a started thread, an address in the function that it started in or,
  /// if that is not counted, in the first counted function that it ran: the key
  /// of a build, and the address as that image's symbol table would give it.
  /// Both are 0 for the other roles, and past MaxThreadKinds.
  std::uint64_t StartBuild;
  std::uint64_t StartAddress;

  bool operator==(const ThreadKind &) const = default;
};

/// The threads of one kind that counted in one build. A bank names this record
/// from its creation on, and never changes its kind. The linkage name of the
/// start function may follow; programs do not know it, and write none.
struct ThreadKindRecord {
  static constexpr RecordKind Kind = RecordKind::ThreadKind;

  RecordHeader Header;
  std::uint64_t Build;
  ThreadKind Which;
  std::uint64_t Threads; ///< How many have taken a bank.
  std::uint64_t Cursor;  ///< The slot at which to seek a free bank.
  /// What the kernel called one of them at its end, padded with zeros. It is
  /// empty if none was seen to end, and the program's name if none was given.
  char Name[16];

  static std::uint64_t keyOf(std::uint64_t Build, const ThreadKind &Which) {
    Hasher Key;
    Key.add(Build).add(static_cast<std::uint64_t>(Which.Role));
    return Key.add(Which.StartBuild).add(Which.StartAddress).value();
  }
};

/// What may have left a count of one build off, though its processes reached
/// exit. Its key is the build's. A build without this record has all zeros.
struct EndingsRecord {
  static constexpr RecordKind Kind = RecordKind::Endings;

  RecordHeader Header;
  std::uint64_t Build;
  /// Processes that called exit from a signal handler.
  std::uint64_t InHandler;
  /// Processes that called exit while another thread that had counted in this
  /// build was running. A thread that waits in a system call is not running.
  std::uint64_t BesideThreads;
  /// Additions that carried a counter past 2^64 - 1.
  std::uint64_t Wraps;
};

/// Says where a build was loaded from. The path follows.
struct ImageRecord {
  static constexpr RecordKind Kind = RecordKind::Image;

  RecordHeader Header;
  std::uint64_t Build;
  std::uint64_t LastStart; ///< Nanoseconds since 1970.
};

/// Runs with equal arguments. These follow, each ended by a zero byte.
struct ExecutionRecord {
  static constexpr RecordKind Kind = RecordKind::Execution;

  RecordHeader Header;
  std::uint64_t Build;
  std::uint64_t FirstStart;
  std::uint64_t Runs;
};

/// The key of an image or execution record.
inline std::uint64_t keyOfText(std::uint64_t Build, const char *Text,
                               std::size_t Size) {
  return Hasher().add(Build).add(Text, Size).value();
}

} // namespace profcc::layout

#endif
