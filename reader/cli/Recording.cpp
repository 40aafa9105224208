#include "reader/cli/Recording.h"

#include "reader/cli/SampledRun.h"
#include "reader/cli/Sender.h"
#include "reader/profile/Recorder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <chrono>
#include <csignal>
#include <sys/wait.h>

using namespace llvm;

namespace profcc {
namespace {

using Clock = std::chrono::steady_clock;

/// Cuts the counts of a profile into windows, and samples its programs.
class Recording : SampleKeeper {
public:
  Recording(const Request &R, Recorder &Windows, StringRef Profile)
      : Windows(Windows), Profile(Profile), WantsSamples(!R.WithoutSamples),
        Watching(WantsSamples ? Sampler::Programs{Profile.str()}
                              : std::optional<Sampler::Programs>(),
                 *this) {}

  Sampler &sampler() { return Watching; }
  Error saveWindow(const std::string &Output);

private:
  Error keep(StringRef, SamplesByThread New) override {
    for (const auto &[Threads, Its] : New)
      Taken[Threads].add(Its);
    return Error::success();
  }
  void warnOnce(const std::string &Text) {
    if (Said.insert(Text).second)
      diagnose("warning", Text);
  }

  Recorder &Windows;
  StringRef Profile;
  bool WantsSamples;
  SamplesByThread Taken;
  std::set<std::string> Said;
  Clock::time_point Began = Clock::now();
  Sampler Watching;
};

Error Recording::saveWindow(const std::string &Output) {
  bool WasLong = Clock::now() - Began > std::chrono::milliseconds(500);
  Expected<Recorder::Saved> Window = Windows.endWindow(Output, [&] {
    cantFail(Watching.flush());
    return std::exchange(Taken, {});
  });
  Began = Clock::now();
  if (!Window)
    return Window.takeError();
  for (const std::string &Warning : Watching.takeWarnings())
    warnOnce(Warning);
  if (!Window->HasCounts)
    diagnose("warning", Output + ": nothing was counted in " + Profile.str() +
                            " during this window");
  else if (Window->LacksSamples && WantsSamples && WasLong)
    warnOnce("there are counts but no samples: profread may not trace the "
             "program; run it as the program's user or as root");
  return Error::success();
}

Error recordCommand(const Request &R, Recorder &Windows,
                    StringRef ProfilePath) {
  ErrorOr<pid_t> Child = startCommand(R.Recorded);
  if (!Child)
    return createStringError(R.Recorded.front() + ": " +
                             Child.getError().message());
  Recording Whole(R, Windows, ProfilePath);
  int Status = sampleToEnd(Whole.sampler(), *Child);
  if (Error E = Whole.saveWindow(R.Output); E || Status == 0)
    return E;
  return createStringError(
      R.Recorded.front() +
      (WIFEXITED(Status) ? " exited with status " + itostr(WEXITSTATUS(Status))
                         : " was ended by signal " + itostr(WTERMSIG(Status))) +
      "; " + R.Output + " holds what was counted until then");
}

/// From now on, SIGINT and SIGTERM wait until they are asked for, so that they
/// end a window rather than this process.
sigset_t holdInterrupts() {
  std::signal(SIGCHLD, SIG_DFL); // If it were ignored, it would never come.
  sigset_t Held;
  sigemptyset(&Held);
  for (int Signal : {SIGINT, SIGTERM, SIGCHLD})
    sigaddset(&Held, Signal);
  sigprocmask(SIG_BLOCK, &Held, nullptr);
  return Held;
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
  std::unique_ptr<Sender> Store;
  if (!R.Send.empty())
    if (Error E = Sender::open(R).moveInto(Store))
      return E;
  Recording Series(R, Windows, ProfilePath);
  Clock::time_point End = Clock::now();
  Sender::Time From = std::chrono::system_clock::now();
  // One window, unless each can have a name of its own.
  std::size_t Last = Store || StringRef(R.Output).contains("%n") ? R.Frames : 1;
  for (std::size_t Number = 1;; ++Number) {
    bool GoesOn =
        !Series.sampler().sampleUntil(End += Length, Held) && Number != Last;
    Sender::Time Until = std::chrono::system_clock::now();
    Error E = Series.saveWindow(
        Store ? Store->pathOfWindow(std::exchange(From, Until), Until)
              : numbered(R.Output, Number));
    if (E || !GoesOn)
      return joinErrors(std::move(E),
                        Store ? Store->finish() : Error::success());
    if (Store)
      Store->wake();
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
