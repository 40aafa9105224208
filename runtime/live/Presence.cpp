#include "runtime/live/Presence.h"

#include "runtime/linux/System.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <linux/magic.h>
#include <sys/file.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/statfs.h>

using namespace profcc::layout;

namespace profcc::runtime {
namespace {

std::uint64_t scopeOf(Witness::KindOfWitness Kind, int File,
                      const BootId &Boot) {
  if (Kind == Witness::Lock)
    return 0;
  if (Kind == Witness::Segment)
    return currentDomain(Boot, "/proc/self/ns/ipc");
  struct stat Status;
  systemCall(SYS_fstat, File, &Status);
  return Witness::scopeOfMount(currentDomain(Boot, nullptr), Status.st_dev);
}

RunState stateOfLock(int File) {
  long Result = systemCall(SYS_flock, File, LOCK_SH | LOCK_NB);
  if (Result != 0)
    return Result == -EWOULDBLOCK ? RunState::Going : RunState::Unknown;
  systemCall(SYS_flock, File, LOCK_UN);
  return RunState::Over;
}

/// The C library's list of the robust mutexes that this thread holds, or null.
robust_list_head *robustList() {
  robust_list_head *Head = nullptr;
  std::size_t Size;
  systemCall(SYS_get_robust_list, 0, &Head, &Size);
  return Head;
}

} // namespace

RunState stateOfRun(int File, const Witness &Alive, const BootId &Boot) {
  if (Alive.Kind == Witness::None ||
      Alive.Scope != scopeOf(Alive.Kind, File, Boot))
    return RunState::Unknown;
  if (Alive.Kind != Witness::Segment)
    return stateOfLock(File);
  shmid_ds Status;
  long Result = systemCall(SYS_shmctl, Alive.SegmentId, IPC_STAT, &Status);
  return Result == -EINVAL || Result == -EIDRM ? RunState::Over
                                               : RunState::Going;
}

bool isOnNetwork(int File) {
  constexpr std::uint32_t Zfs = 0x2fc12fc1;
  static constexpr std::uint32_t Local[] = {
      EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC,     TMPFS_MAGIC,
      F2FS_SUPER_MAGIC, RAMFS_MAGIC,     OVERLAYFS_SUPER_MAGIC, Zfs};
  struct statfs System;
  if (systemCall(SYS_fstatfs, File, &System) == 0)
    for (std::uint32_t Type : Local)
      if (static_cast<std::uint32_t>(System.f_type) == Type)
        return false;
  return true;
}

Witness Presence::begin(int File, const char *Path, const BootId &Boot) {
  { // The mapping keeps the lock after the descriptor is closed.
    OpenFile Again(Path, O_RDWR | O_NOFOLLOW);
    systemCall(SYS_flock, Again.Number, LOCK_EX | LOCK_NB);
    Page = mapShared(Again.Number, 0, SizeOfPage);
  }
  if (stateOfLock(File) == RunState::Going) {
    auto Kind = isOnNetwork(File) ? Witness::MountLock : Witness::Lock;
    return {Kind, scopeOf(Kind, File, Boot), 0};
  }
  long Id = systemCall(SYS_shmget, IPC_PRIVATE, 1, 0444);
  Segment = Id < 0 ? Id : systemCall(SYS_shmat, Id, nullptr, SHM_RDONLY);
  if (Id >= 0) // It goes when the last process lets go of it.
    systemCall(SYS_shmctl, Id, IPC_RMID, nullptr);
  return {Segment < 0 ? Witness::None : Witness::Segment,
          scopeOf(Witness::Segment, File, Boot),
          static_cast<std::uint64_t>(Id)};
}

void Presence::setTripwire() {
  // When a thread ends, the kernel wakes the waiters of the mutex that it was
  // about to take. Looking that word up counts as a write to its page, which
  // stamps the file with the time. That tells a run which outlived the removal
  // of its profile from one which had crashed before.
  if (robust_list_head *Head = Page ? robustList() : nullptr)
    Head->list_op_pending = reinterpret_cast<robust_list *>(
        Page + RunRecord::Offset + offsetof(RunRecord, Tripwire) -
        Head->futex_offset);
}

void Presence::end() {
  // A thread's list of mutexes may still name the page, so it stays taken.
  if (Page)
    mapPrivate(SizeOfPage, Page);
  if (Segment > 0)
    systemCall(SYS_shmdt, Segment);
}

void Presence::destroy() { unmap(Page, SizeOfPage); }

} // namespace profcc::runtime
