#include "reader/cli/Recording.h"

#include "reader/profile/Recorder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <chrono>
#include <csignal>
#include <cstring>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace profcc {
namespace {

using Clock = std::chrono::steady_clock;

/// From now on, SIGINT and SIGTERM wait until they are asked for, so that they
/// end a window rather than this process.
sigset_t holdInterrupts(sigset_t *Before = nullptr) {
  sigset_t Held;
  sigemptyset(&Held);
  for (int Signal : {SIGINT, SIGTERM, SIGCHLD})
    sigaddset(&Held, Signal);
  sigprocmask(SIG_BLOCK, &Held, Before);
  return Held;
}

/// Returns false if it was interrupted.
bool sleepUntil(Clock::time_point End, const sigset_t &Held) {
  constexpr long Billion = 1'000'000'000;
  for (;;) {
    long Left = std::chrono::nanoseconds(End - Clock::now()).count();
    Left = std::max(Left, 0L);
    timespec Timeout{Left / Billion, Left % Billion};
    int Signal = sigtimedwait(&Held, nullptr, &Timeout);
    if (Signal == SIGINT || Signal == SIGTERM)
      return false;
    if (Left == 0)
      return true;
  }
}

Expected<pid_t> start(std::vector<std::string> Command, const sigset_t &Mask) {
  std::vector<char *> Arguments;
  Arguments.reserve(Command.size() + 1);
  for (std::string &Argument : Command)
    Arguments.push_back(Argument.data());
  Arguments.push_back(nullptr);

  // The command must not inherit that profread ignores SIGPIPE.
  sigset_t Restored;
  sigemptyset(&Restored);
  sigaddset(&Restored, SIGPIPE);
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  posix_spawnattr_setsigdefault(&Attributes, &Restored);
  posix_spawnattr_setsigmask(&Attributes, &Mask);
  posix_spawnattr_setflags(&Attributes,
                           POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  pid_t Child = 0;
  int Cause = posix_spawnp(&Child, Arguments.front(), nullptr, &Attributes,
                           Arguments.data(), environ);
  posix_spawnattr_destroy(&Attributes);
  if (Cause)
    return createStringError(Command.front() + ": " + std::strerror(Cause));
  return Child;
}

/// Returns the child's status. A terminal sends Ctrl-C to the child as well, so
/// only the signals that a process sent are passed on.
int waitFor(pid_t Child, const sigset_t &Held) {
  int Status = 0;
  while (waitpid(Child, &Status, WNOHANG) == 0) {
    siginfo_t Sent;
    int Signal = sigwaitinfo(&Held, &Sent);
    if (Signal > 0 && Signal != SIGCHLD && Sent.si_code == SI_USER)
      kill(Child, Signal);
  }
  return Status;
}

Error writeWindow(Recorder &Windows, StringRef ProfilePath,
                  const std::string &Output) {
  Expected<bool> HasCounts = Windows.endWindow(Output);
  if (!HasCounts)
    return HasCounts.takeError();
  if (!*HasCounts)
    diagnose("warning", Output + ": nothing was counted in " +
                            ProfilePath.str() + " during this window");
  return Error::success();
}

Error recordCommand(const Request &R, Recorder &Windows,
                    StringRef ProfilePath) {
  std::signal(SIGCHLD, SIG_DFL); // If it were ignored, it would never come.
  sigset_t Before;
  sigset_t Held = holdInterrupts(&Before);
  Expected<pid_t> Child = start(R.Recorded, Before);
  if (!Child)
    return Child.takeError();
  int Status = waitFor(*Child, Held);
  if (Error E = writeWindow(Windows, ProfilePath, R.Output); E || Status == 0)
    return E;
  return createStringError(
      R.Recorded.front() +
      (WIFEXITED(Status) ? " exited with status " + itostr(WEXITSTATUS(Status))
                         : " was ended by signal " + itostr(WTERMSIG(Status))) +
      "; " + R.Output + " holds what was counted until then");
}

/// Output with the number of a window for each "%n".
std::string numbered(StringRef Output, std::size_t Number) {
  SmallVector<StringRef> Parts;
  Output.split(Parts, "%n");
  return join(Parts, utostr(Number));
}

Error recordSeconds(const Request &R, double Seconds, Recorder &Windows,
                    StringRef ProfilePath) {
  auto Length = std::chrono::duration_cast<Clock::duration>(
      std::chrono::duration<double>(Seconds));
  sigset_t Held = holdInterrupts();
  Clock::time_point End = Clock::now();
  // One window, unless the output's name has a %n to number them by.
  std::size_t Last = StringRef(R.Output).contains("%n") ? R.Frames : 1;
  for (std::size_t Number = 1;; ++Number) {
    bool GoesOn = sleepUntil(End += Length, Held) && Number != Last;
    if (Error E = writeWindow(Windows, ProfilePath, numbered(R.Output, Number));
        E || !GoesOn)
      return E;
  }
}

/// A mistake in the path should not cost the user a long recording.
Error checkOutput(StringRef Output, StringRef ProfilePath) {
  if (Output == ProfilePath || sys::fs::equivalent(Output, ProfilePath))
    return createStringError(Output + ": is the profile that is being "
                                      "recorded; name another file after -o");
  StringRef Folder = sys::path::parent_path(Output);
  if (std::error_code Cause = sys::fs::access(Folder.empty() ? "." : Folder,
                                              sys::fs::AccessMode::Write))
    return createStringError(Output + ": " + Cause.message());
  return Error::success();
}

} // namespace

Error runRecord(const Request &R, StringRef ProfilePath) {
  if (Error E = checkOutput(R.Output, ProfilePath))
    return E;
  // A command may be what creates the profile.
  Recorder Windows(ProfilePath.str());
  if (Error E = Windows.start()) {
    if (R.Seconds || sys::fs::exists(ProfilePath))
      return E;
    consumeError(std::move(E));
  }
  return R.Seconds ? recordSeconds(R, *R.Seconds, Windows, ProfilePath)
                   : recordCommand(R, Windows, ProfilePath);
}

} // namespace profcc
