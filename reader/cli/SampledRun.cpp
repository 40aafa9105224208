#include "reader/cli/SampledRun.h"

#include "reader/profile/SampleStore.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace profcc {
namespace {

/// As a shell has them.
enum FailureStatus { CannotRun = 126, NotFound = 127 };

sigset_t signalsToPassOn() {
  sigset_t Signals;
  sigemptyset(&Signals);
  for (int Signal :
       {SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGUSR1, SIGUSR2, SIGALRM, SIGTERM,
        SIGURG, SIGVTALRM, SIGPROF, SIGWINCH, SIGIO, SIGPWR})
    sigaddset(&Signals, Signal);
  for (int Signal = SIGRTMIN; Signal <= SIGRTMAX; ++Signal)
    sigaddset(&Signals, Signal);
  return Signals;
}

/// A terminal signals the command itself, but tells only the leader of its
/// session of a hang-up. A signal from the command was sent to its whole group.
bool isOnlyForUs(const siginfo_t &Signal, pid_t Command) {
  if (Signal.si_code == SI_KERNEL)
    return Signal.si_signo == SIGALRM ||
           (Signal.si_signo == SIGHUP && getsid(0) == getpid());
  return Signal.si_pid != Command;
}

[[noreturn]] void endWith(int Status) {
  if (WIFEXITED(Status))
    std::_Exit(WEXITSTATUS(Status));
  prctl(PR_SET_DUMPABLE, 0); // The command has left the core that matters.
  std::signal(WTERMSIG(Status), SIG_DFL);
  sigset_t Fatal;
  sigemptyset(&Fatal);
  sigaddset(&Fatal, WTERMSIG(Status));
  sigprocmask(SIG_UNBLOCK, &Fatal, nullptr);
  std::raise(WTERMSIG(Status));
  std::_Exit(128 + WTERMSIG(Status)); // The first process of a container.
}

/// The command may change its folder.
void directProfile(StringRef Output) {
  SmallString<256> Folder;
  std::string Path;
  if (!Output.starts_with("/") && !sys::fs::current_path(Folder))
    for (char Letter : Folder += "/")
      Path.append(Letter == '%' ? 2 : 1, Letter);
  setenv("LLVMPROF_OUTPUT", (Path + Output).str().c_str(), /*replace=*/1);
}

} // namespace

ErrorOr<pid_t> startCommand(std::vector<std::string> Command) {
  std::vector<char *> Arguments;
  Arguments.reserve(Command.size() + 1);
  for (std::string &Argument : Command)
    Arguments.push_back(Argument.data());
  Arguments.push_back(nullptr);

  sigset_t Held = signalsToPassOn(), Before;
  sigaddset(&Held, SIGCHLD);
  sigprocmask(SIG_BLOCK, &Held, &Before);
  auto OnChild = std::signal(SIGCHLD, SIG_DFL); // If ignored, it never comes.
  int Report[2];
  pid_t Child = pipe2(Report, O_CLOEXEC) == 0 ? fork() : -1;
  if (Child < 0)
    return errnoAsErrorCode();
  int Cause = 0;
  if (Child == 0) {
    std::signal(SIGCHLD, OnChild);
    sigprocmask(SIG_SETMASK, &Before, nullptr);
    execvp(Arguments.front(), Arguments.data());
    Cause = errno;
    _exit(write(Report[1], &Cause, sizeof Cause) < 0);
  }
  close(Report[1]);
  bool HasFailed =
      sys::RetryAfterSignal(-1, ::read, Report[0], &Cause, sizeof Cause) > 0;
  close(Report[0]);
  if (HasFailed)
    return std::error_code(Cause, std::generic_category());
  return Child;
}

int sampleToEnd(Sampler &Watching, pid_t Command) {
  Watching.watchChild(Command);
  while (!Watching.ending())
    if (std::optional<siginfo_t> Signal = Watching.sampleUntil(
            std::chrono::steady_clock::time_point::max(), signalsToPassOn());
        Signal && !Watching.ending() && isOnlyForUs(*Signal, Command))
      kill(Command, Signal->si_signo);
  return *Watching.ending();
}

void runSampled(const Request &R) {
  if (!R.Output.empty())
    directProfile(R.Output);
  SampleStore Store;
  const char *Named = std::getenv("LLVMPROF_OUTPUT");
  Store.meet(Named ? Named : DefaultProfile);

  // A daemon's parent ends, and it must stay a descendant to be found.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  ErrorOr<pid_t> Command = startCommand(R.Recorded);
  if (!Command) {
    diagnose("error", R.Recorded.front() + ": " + Command.getError().message());
    std::_Exit(Command.getError() == std::errc::no_such_file_or_directory
                   ? NotFound
                   : CannotRun);
  }

  int Status = 0;
  {
    Sampler Watching(Sampler::Programs(), Store);
    Status = sampleToEnd(Watching, *Command);
    if (Error E = joinErrors(Watching.flush(), Store.finish()))
      diagnose("warning", "samples were lost: " + toString(std::move(E)));
    for (const std::string &Warning : Watching.takeWarnings())
      diagnose("warning", Warning);
  }
  endWith(Status);
}

} // namespace profcc
