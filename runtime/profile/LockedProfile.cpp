#include "runtime/profile/LockedProfile.h"

#include "runtime/live/Presence.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

namespace profcc::runtime {
namespace {

constexpr long Second = 1000000000;

bool isAt(long File, const char *Path) {
  struct stat Open, Named;
  return systemCall(SYS_fstat, File, &Open) == 0 &&
         systemCall(SYS_newfstatat, AT_FDCWD, Path, &Named, 0) == 0 &&
         Open.st_ino == Named.st_ino;
}

} // namespace

FileStatus::FileStatus(const char *Path) {
  struct stat Status;
  Result = systemCall(SYS_newfstatat, AT_FDCWD, Path, &Status, 0);
  if (Result < 0)
    return;
  Identity = {Status.st_dev, Status.st_ino};
  Written = Status.st_mtim.tv_sec * Second + Status.st_mtim.tv_nsec;
  Changed = Status.st_ctim.tv_sec * Second + Status.st_ctim.tv_nsec;
}

/// Sleeps for a growing while. False once the program has waited long enough.
bool LockedProfile::pause() {
  constexpr long Shortest = 50000, Patience = 3 * Second;
  timespec While{0, Shortest + Waited / 8};
  Waited += While.tv_nsec;
  systemCall(SYS_nanosleep, &While, nullptr);
  return Waited < Patience;
}

/// False if another has the turn.
bool LockedProfile::takeTurn(const char *TurnPath) {
  long Result = systemCall(SYS_mkdirat, AT_FDCWD, TurnPath, 0777);
  if (Result == 0)
    Turn = TurnPath;
  if (Result != -EEXIST)
    return true;
  // Its maker was killed, if it is old. But another host's clock may be slow,
  // so it must also have stayed the same for a while by ours.
  constexpr std::uint64_t Abandoned = 30 * Second;
  std::uint64_t Made = FileStatus(TurnPath).Written;
  if (Made != TurnMade) {
    TurnMade = Made;
    TurnSeen = Waited;
  }
  if (Waited > TurnSeen + 2 * Second && Made + Abandoned < currentTime())
    systemCall(SYS_unlinkat, AT_FDCWD, TurnPath, AT_REMOVEDIR);
  return false;
}

LockedProfile::LockedProfile(const char *Path, int Flags,
                             const char *TurnPath) {
  for (bool MayGoOn = false;;) {
    OpenFile Opened(Path, O_RDWR | O_CREAT | Flags, 0666);
    File = Opened.Number;
    if (File < 0)
      return;
    if (!MayGoOn && isOnNetwork(File)) {
      // Only a file that is opened after the turn shows what others wrote.
      if ((MayGoOn = takeTurn(TurnPath)))
        continue;
    } else if (systemCall(SYS_flock, File, LOCK_EX | LOCK_NB) != -EWOULDBLOCK &&
               isAt(File, Path)) { // `profread merge` replaces the file.
      Opened.Number = -1;
      return;
    }
    File = -EWOULDBLOCK;
    if (!pause())
      return;
  }
}

LockedProfile::~LockedProfile() {
  if (File >= 0) {
    // Another thread's fork may have copied the descriptor.
    systemCall(SYS_flock, File, LOCK_UN);
    systemCall(SYS_close, File);
  }
  if (Turn)
    systemCall(SYS_unlinkat, AT_FDCWD, Turn, AT_REMOVEDIR);
}

} // namespace profcc::runtime
