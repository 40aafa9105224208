#include "driver/command/ProfiledRun.h"

#include "driver/command/Build.h"
#include "driver/command/Installation.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"

#include <csignal>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace profcc {
namespace {

/// Returns the status as waitpid gives it. LLVM's own function does not tell
/// which signal ended a process, and takes exit status 127 for its own failure.
Expected<int> runToEnd(std::vector<std::string> Command) {
  std::vector<char *> Arguments;
  for (std::string &Argument : Command)
    Arguments.push_back(Argument.data());
  Arguments.push_back(nullptr);
  pid_t Child = 0;
  int Status = 0;
  if (int Code = posix_spawn(&Child, Arguments[0], nullptr, nullptr,
                             Arguments.data(), environ))
    return createFileError(Command[0],
                           std::error_code(Code, std::generic_category()));
  if (sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0) < 0)
    return createFileError(Command[0], errnoAsErrorCode());
  return Status;
}

/// Lets Ctrl-C end the program alone, so that its report is still printed. A
/// handler, unlike an ignored signal, is not inherited.
void outliveInterrupts() {
  sys::unregisterHandlers();
  for (int Signal : {SIGINT, SIGQUIT})
    if (std::signal(Signal, [](int) {}) == SIG_IGN)
      std::signal(Signal, SIG_IGN);
}

/// Returns a status as waitpid gives it.
Expected<int> profileIn(StringRef Folder, const CommandLine &Line) {
  Expected<std::string> Profread = findProfread();
  if (!Profread)
    return Profread.takeError();
  WantedProgram Program{(Folder + "/a.out").str()};
  Expected<int> Built = build(Line, &Program);
  if (!Built)
    return Built;
  if (*Built != 0)
    return W_EXITCODE(*Built, 0);

  std::string Profile = (Folder + "/llvmprof.out").str();
  setenv("LLVMPROF_OUTPUT", Profile.c_str(), /*replace=*/1);
  // A name without a slash would be sought on the PATH.
  std::string Prefix = StringRef(Program.Path).contains('/') ? "" : "./";
  std::vector<std::string> Command{*Profread, "run", "--",
                                   Prefix + Program.Path};
  append_range(Command, Line.RunArguments);
  outliveInterrupts();
  Expected<int> Ending = runToEnd(std::move(Command));
  if (!Ending)
    return Ending;
  if (!sys::fs::exists(Profile)) {
    WithColor::warning(errs(), "profcc")
        << "no counted code ran, so there is no report\n";
    return Ending;
  }
  Expected<int> Reported = runToEnd({*Profread, Profile});
  if (!Reported)
    return Reported;
  // A reader that closed the pipe early is no failure of the program's.
  return *Ending == 0 && WIFEXITED(*Reported) ? *Reported : *Ending;
}

void dieOf(int Signal) {
  rlimit NoCore{0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
  std::signal(Signal, SIG_DFL);
  std::raise(Signal);
}

} // namespace

Expected<int> buildAndRun(const CommandLine &Line) {
  if (!Line.Own.addsCounters())
    return createStringError("--prof-run needs counters, and --prof-use adds "
                             "none unless --prof-guide is given too");
  SmallString<128> Folder;
  if (std::error_code Code = sys::fs::createUniqueDirectory("profcc", Folder))
    return createFileError(Folder, Code);
  Expected<int> Ending = profileIn(Folder, Line);
  if (std::error_code Code = sys::fs::remove_directories(Folder))
    return joinErrors(Ending.takeError(), createFileError(Folder, Code));
  if (!Ending)
    return Ending;
  if (!WIFSIGNALED(*Ending))
    return WEXITSTATUS(*Ending);
  dieOf(WTERMSIG(*Ending));
  return 128 + WTERMSIG(*Ending); // The signal is blocked.
}

} // namespace profcc
