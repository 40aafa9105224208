// Hands each thread a bank of its own.
//
// A bank is a copy of an image's counters that lies in the profile and is
// mapped shared. Only its owner writes to it, so plain adds are exact, and they
// are in the file as soon as they are made. Nothing remains to be done at the
// end of a thread or a process, so no way of ending can lose them.
//
// Nobody gives a bank back, either. A new thread, of any process, looks for one
// whose owner is provably gone and goes on adding to its counts, which is as
// good as a fresh bank since the reader sums them all. So the file grows with
// the number of threads that live at once, and not with time.

#ifndef PROFCC_RUNTIME_BANKS_H
#define PROFCC_RUNTIME_BANKS_H

#include "runtime/ProfileFile.h"
#include "runtime/Refuge.h"

#pragma GCC visibility push(hidden)
namespace profcc::runtime {

/// One build's part of the profile, as this process has it mapped. It lives in
/// zeroed memory. No method takes a lock, and all need signals blocked.
class Banks {
public:
  /// Enters this image's build in the profile, unless the session has it.
  /// Null if memory has run out.
  static Banks *open(Session &Process, ProfileFile &File);

  /// Returns counters that only the calling thread will write. If there is no
  /// bank to be had they are private memory, or null if there is none of that.
  char *claim(ProfileFile &File);

  /// At the image's end: if the caller's Counters are a bank, moves the counts
  /// of the threads that had none there.
  void rescue(char *Counters);

  /// In a child of fork: puts a bank of the child's in the place of Counters,
  /// which are null if the forking thread had claimed none.
  void replaceAfterFork(ProfileFile &File, char *Counters);

  /// The build's flags in the profile, or null.
  char *flags() const { return Flags; }
  /// The build's first ledger, or null if it is not in the profile.
  layout::LedgerRecord *ledger() const;
  Session &session() const { return *Process; }

  /// Where the image was last loaded from.
  PathBuffer &imagePath() { return ImagePath; }

private:
  struct Seat;
  struct Shelf;
  struct Claimant;

  void enter(ProfileFile &File, const layout::BuildRecord &Build);
  Shelf *shelf(ProfileFile &File, std::uint64_t Index);
  template <typename Predicate> Seat *findSeat(Predicate Matches);
  Seat *seatOf(const char *Counters);
  Claimant identifyCaller() const;
  Seat *inheritSeat(const Claimant &Caller);
  Seat *takeFreeSeat(ProfileFile &File, const Claimant &Caller);
  Seat *addSeat(ProfileFile &File, const Claimant &Caller);
  Seat *takeSeat(ProfileFile &File, const Claimant &Caller);
  Seat *seat(ProfileFile &File, std::uint64_t Number);
  bool mapBank(ProfileFile &File, Seat &Taken, char *Fixed);
  void recordLoss();
  bool hasCounters() const { return BankSize > sizeof(layout::RecordHeader); }

  Session *Process;
  Banks *Next;
  std::uint64_t Id;
  std::size_t BankSize; ///< With its header.
  char *Flags;
  Refuge Bankless;
  std::uint64_t Allowance; ///< Up to so many banks need no full search.
  std::uint64_t ShelfCount;
  Shelf *Shelves[layout::MaxLedgers];
  PathBuffer ImagePath;
};

} // namespace profcc::runtime
#pragma GCC visibility pop

#endif
