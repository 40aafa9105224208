#include "reader/profile/Liveness.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/MemoryBuffer.h"

#include <cerrno>
#include <filesystem>
#include <sys/file.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace profcc {
namespace {

/// Link names a namespace, or is null for the boot alone.
std::optional<std::uint32_t> ownDomain(const char *Link) {
  auto BootId =
      llvm::MemoryBuffer::getFileAsStream("/proc/sys/kernel/random/boot_id");
  std::error_code Failure;
  std::string Namespace =
      Link ? std::filesystem::read_symlink(Link, Failure) : "";
  if (!BootId || Failure)
    return std::nullopt;
  return layout::domainOf((*BootId)->getBufferStart(),
                          (*BootId)->getBufferSize(), Namespace.data(),
                          Namespace.size());
}

bool isHere(layout::Owner Who) {
  static const std::optional<std::uint32_t> Here =
      ownDomain("/proc/self/ns/pid");
  return Who.domain() == Here;
}

} // namespace

RunState stateOfRun(int File, const layout::Witness &Alive) {
  using layout::Witness;
  static const std::optional<std::uint32_t> Boot = ownDomain(nullptr),
                                            Ipc =
                                                ownDomain("/proc/self/ns/ipc");
  if (Alive.Kind == Witness::Segment && Alive.Scope == Ipc) {
    shmid_ds Status;
    bool IsGone =
        shmctl(static_cast<int>(Alive.SegmentId), IPC_STAT, &Status) < 0 &&
        (errno == EINVAL || errno == EIDRM);
    return IsGone ? RunState::Over : RunState::Going;
  }
  struct stat Status;
  if (Alive.Kind != Witness::Lock &&
      (Alive.Kind != Witness::MountLock || !Boot || fstat(File, &Status) < 0 ||
       Alive.Scope != Witness::scopeOfMount(*Boot, Status.st_dev)))
    return RunState::Unknown;
  if (flock(File, LOCK_SH | LOCK_NB) == 0)
    return RunState::Over;
  return errno == EWOULDBLOCK ? RunState::Going : RunState::Unknown;
}

bool isUnseen(layout::Owner Who) { return Who.domain() != 0 && !isHere(Who); }

std::optional<LiveThread> findLive(layout::Owner Who) {
  // Signal 0 is not sent; the kernel only looks the thread up.
  if (!isHere(Who) ||
      (syscall(SYS_tkill, Who.thread(), 0) != 0 && errno == ESRCH))
    return std::nullopt;
  // Other users' threads may be hidden in /proc.
  LiveThread Found{Who.thread(), ""};
  if (auto Status = llvm::MemoryBuffer::getFileAsStream(
          "/proc/" + llvm::Twine(Who.thread()) + "/status")) {
    llvm::StringRef Text = (*Status)->getBuffer();
    // A zombie has ended, and only waits for its parent to notice.
    if (Text.contains("\nState:\tZ"))
      return std::nullopt;
    Text.split("\nTgid:\t").second.consumeInteger(10, Found.Process);
    Found.Name = Text.split("Name:\t").second.split('\n').first;
  }
  return Found;
}

} // namespace profcc
