// Live files, and the records that tie them to their profile. docs/format.md
// specifies them.
//
// People empty a profile, copy over it and remove it, which would kill a
// program that had it mapped. So a *run*, which is a process and the children
// that it forks, counts in a *live file* of its own. That has the format of a
// profile, and lies in a hidden folder:
//
//   llvmprof.out                                  the runs that have exited
//   .llvmprof.out.live/profcc-18857b3c41d2a7f0    a run that has not
//
// The profile *mentions* each live file that belongs to it, and readers add
// those to it. At exit a run *folds* its live file into the profile. If it
// never exits, a later run does that.

#ifndef PROFCC_FORMAT_FILE_LIVEFILES_H
#define PROFCC_FORMAT_FILE_LIVEFILES_H

#include "format/file/Layout.h"

namespace profcc::layout {

/// The live folder of DIR/NAME is DIR/.NAME.live.
constexpr char LiveFolderSuffix[] = ".live";
/// Takes the live files of a profile beside which no folder can be made.
constexpr char SpareLiveFolder[] = "/tmp";
/// A live file's name is this and its id, in 16 hexadecimal digits.
constexpr char LiveFilePrefix[] = "profcc-";
/// A *retired* live file has this after its name. It is kept for a while, for
/// the sake of any copy of the profile that still mentions it.
constexpr char RetiredSuffix[] = ".old";

/// In a profile: some of the live files that belong to it. The path of their
/// folder follows. These records are numbered from 0, without gaps.
struct MentionsRecord {
  static constexpr RecordKind Kind = RecordKind::Mentions;
  static constexpr std::size_t Capacity = 30;

  RecordHeader Header;
  std::uint64_t Ids[Capacity]; ///< 0 where there is none.

  static std::uint64_t keyOf(std::uint64_t Number) {
    return Hasher().add(Number).value();
  }
};

/// Something that the processes of a run inherit from each other, and that the
/// kernel takes away when the last of them ends, however it ends.
struct Witness {
  enum KindOfWitness : std::uint64_t {
    None,
    /// An exclusive flock on the live file, which any host can test.
    Lock,
    /// The same on a network file system, whose locks may not reach other
    /// hosts, or even other mounts. Scope is a scopeOfMount.
    MountLock,
    /// A System V segment of shared memory, where a lock does not outlast its
    /// descriptor, as on overlayfs. Scope is the domainOf the boot and the IPC
    /// namespace.
    Segment,
  };

  KindOfWitness Kind;
  std::uint64_t Scope; ///< Outside it, the witness cannot be tested.
  std::uint64_t SegmentId;

  /// Boot is the domainOf the boot id and no namespace.
  static std::uint64_t scopeOfMount(std::uint32_t Boot, std::uint64_t Device) {
    return Hasher().add(Boot).add(Device).value();
  }
};

constexpr std::size_t MaxLabelSize = 1024;

/// The first record of a live file. It is on no chain, and its key is the
/// file's id. The path of the profile follows.
struct RunRecord {
  static constexpr RecordKind Kind = RecordKind::Run;
  static constexpr std::uint64_t Offset = sizeof(FileHeader);

  RecordHeader Header;
  Witness Alive;
  /// Always 0. The kernel touches it when a process of the run ends, which
  /// sets the file's time of modification.
  std::uint64_t Tripwire;
  /// 1 if the run could not have the profile mention it when it began.
  std::uint32_t IsUnannounced;
  /// 1 if a later profile at the path has taken the run from the one that first
  /// mentioned it, as after a rotation.
  std::uint32_t WasAdopted;
  /// The rank of an MPI process, as text, or empty.
  char Rank[16];
  /// The process that is changing the label, and the one that last did, or 0.
  std::uint32_t Labelling, Labeller;
  /// Whether two processes have had different labels at once.
  std::uint64_t HasMixedLabels;
  /// The label of the counts that are in none of the file's shares.
  char Label[MaxLabelSize + 8];
};

/// Ends a profile that is in the middle of a change. The Size bytes before it
/// are a series of JournalEntry, which stand for what the file should hold.
struct JournalEnd {
  static constexpr std::uint64_t ExpectedMagic = 0x6c616e72756f6a89;

  std::uint64_t Size;
  std::uint64_t Magic = ExpectedMagic; ///< "\x89journal"
};

/// Size bytes follow, padded to a multiple of 8.
struct JournalEntry {
  std::uint64_t Offset;
  std::uint64_t Size;
};

} // namespace profcc::layout

#endif
