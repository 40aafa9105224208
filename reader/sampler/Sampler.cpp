#include "reader/sampler/Sampler.h"

#include "reader/sampler/Pace.h"
#include "reader/sampler/ProcessSearch.h"
#include "reader/sampler/SampledThread.h"

#include "llvm/ADT/STLExtras.h"

#include <future>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace profcc {
namespace {

std::optional<siginfo_t> waitForSignal(const sigset_t &Wanted,
                                       Nanoseconds AtMost) {
  AtMost = std::max<Nanoseconds>(AtMost, 0);
  timespec Timeout{AtMost / Second, AtMost % Second};
  siginfo_t Signal{};
  if (sigtimedwait(&Wanted, &Signal, &Timeout) < 0)
    return std::nullopt;
  return Signal;
}

sigset_t onlyChildSignal() {
  sigset_t Signals;
  sigemptyset(&Signals);
  sigaddset(&Signals, SIGCHLD);
  return Signals;
}

/// Each thread takes three.
void allowManyDescriptors() {
  rlimit Limit{};
  getrlimit(RLIMIT_NOFILE, &Limit);
  Limit.rlim_cur = Limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &Limit);
}

} // namespace

class Sampler::Loop {
public:
  Loop(std::optional<Programs> Wanted, SampleKeeper &Keeper);
  ~Loop();

  std::optional<siginfo_t> sampleUntil(Nanoseconds End, sigset_t Wanted);
  void awaitStops();
  Error flush();

  pid_t Child = 0;
  std::optional<int> Ending;
  SamplingRound Round;

private:
  struct Followed {
    std::unique_ptr<SampledProcess> Process;
    std::map<pid_t, SampledThread> Threads{};
  };

  void findThreads();
  void takeRound();
  void reap();
  void handOver();
  void awaitKeeper();

  SampleKeeper &Keeper;
  ProcessSearch Search;
  Pace Rate;
  std::map<pid_t, Followed> Processes;
  std::map<pid_t, SampledThread *> Traced;
  Nanoseconds NextRound = 0, OwnCpuTime = 0;

  /// The first event takes the kernel many milliseconds to set up. This one
  /// never samples, and keeps the others quick.
  std::future<std::unique_ptr<PerfEvent>> Probing;
  std::unique_ptr<PerfEvent> Probe;

  /// Gives the CPU time that the keeper took.
  std::future<Nanoseconds> Keeping;
  std::string KeeperFault;
  Nanoseconds LastHandOver = readClock(), HandOverInterval = Second / 4;
};

Sampler::Loop::Loop(std::optional<Programs> Wanted, SampleKeeper &Keeper)
    : Keeper(Keeper), Search(Wanted ? Wanted->Profile : "") {
  if (!Wanted) {
    NextRound = INT64_MAX;
    return;
  }
  allowManyDescriptors();
  Probing = std::async(std::launch::async, [] {
    return PerfEvent::open(getpid(), 1000000 * Second, /*SeesKernel=*/true);
  });
  if (!ProcFile("/proc/thread-self/schedstat") ||
      !ProcFile("/proc/thread-self/children"))
    Round.Warnings.insert("this system's /proc lacks the files 'schedstat' or "
                          "'children' of a thread, so there are no samples");
}

/// A thread that is finishing a call has registers that are not its own.
Sampler::Loop::~Loop() {
  Nanoseconds Patience = readClock() + Second;
  auto IsFinishing = [](auto Each) { return Each.second->isFinishingCall(); };
  for (reap(); !Traced.empty(); reap()) {
    if (readClock() > Patience) {
      if (none_of(Traced, IsFinishing))
        break;
      for (auto [Id, Thread] : Traced)
        Thread->hurry();
    }
    waitForSignal(onlyChildSignal(), 10 * Millisecond);
  }
  awaitKeeper();
}

/// A thread may be asked to stop while it holds the lock of a profile. So
/// before this thread does what needs that lock, it must have let the others go
/// on.
void Sampler::Loop::awaitStops() {
  Nanoseconds Patience = readClock() + 2 * Second;
  auto IsFinishing = [](auto Each) { return Each.second->isFinishingCall(); };
  for (reap(); !all_of(Traced, IsFinishing) && readClock() < Patience; reap())
    waitForSignal(onlyChildSignal(), 10 * Millisecond);
}

void Sampler::Loop::findThreads() {
  bool MayHaveNew = Search.mayHaveNewThreads(Round.Start);
  if (MayHaveNew)
    Search.listProcesses(Round.Start);
  for (auto &Found : Search.findCounted(
           Round.Start, [&](pid_t Id) { return Processes.contains(Id); })) {
    awaitStops();
    Keeper.meet(Found->profile());
    pid_t Id = Found->id();
    Processes[Id] = {std::move(Found)};
  }
  for (auto &[Id, Each] : Processes)
    if ((MayHaveNew || Each.Threads.empty()) && !Each.Process->hasLeftItsRun())
      for (pid_t Thread : idsIn(procPath(Id, "task")))
        Each.Threads.try_emplace(Thread, *Each.Process, Thread, Round);
}

void Sampler::Loop::takeRound() {
  Nanoseconds Now = readClock(), Used = readClock(CLOCK_THREAD_CPUTIME_ID);
  if (Round.Start != 0) {
    Round.SinceLast = Now - Round.Start;
    Rate.learn(std::max(Used - OwnCpuTime, Round.StoppedTime) + Round.PerfTime,
               Round.SinceLast, Round.CpuTime, Round.QueuedTime);
  }
  OwnCpuTime = Used;
  Round.Start = Now;
  Round.CpuTime = Round.QueuedTime = Round.StoppedTime = Round.PerfTime = 0;
  Round.PerfPeriod = Rate.perfPeriod();
  if (Probing.valid() &&
      Probing.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    Round.HasPerf = (Probe = Probing.get()) != nullptr;

  findThreads();
  for (auto &[ProcessId, Each] : Processes) {
    for (auto At = Each.Threads.begin(); At != Each.Threads.end();) {
      auto &[Id, Thread] = *At;
      if (!Traced.empty())
        reap();
      bool IsAlive = Thread.look();
      if (IsAlive && Thread.isTraced())
        Traced[Id] = &Thread;
      if (!IsAlive)
        Traced.erase(Id);
      At = IsAlive ? std::next(At) : Each.Threads.erase(At);
    }
  }
  std::erase_if(Processes,
                [](const auto &Each) { return Each.second.Threads.empty(); });
  NextRound = readClock() + Rate.untilNextRound();
  if (Now - LastHandOver > HandOverInterval &&
      (!Keeping.valid() ||
       Keeping.wait_for(std::chrono::seconds(0)) == std::future_status::ready))
    handOver();
}

/// Deals with the threads that have stopped and the children that have ended.
void Sampler::Loop::reap() {
  int Status = 0;
  for (pid_t Id;
       (Id = waitpid(-1, &Status, WNOHANG | __WALL | __WNOTHREAD)) > 0;) {
    if (auto Found = Traced.find(Id); Found != Traced.end()) {
      Found->second->onStatus(Status);
      if (!Found->second->isTraced())
        Traced.erase(Found);
    } else if (WIFSTOPPED(Status)) {
      ThreadStop::dismiss(Id, Status);
    }
    if (Id == Child && !WIFSTOPPED(Status) && !Ending)
      Ending = Status;
  }
}

std::optional<siginfo_t> Sampler::Loop::sampleUntil(Nanoseconds End,
                                                    sigset_t Wanted) {
  sigaddset(&Wanted, SIGCHLD);
  for (;;) {
    if (readClock() >= NextRound)
      takeRound();
    std::optional<siginfo_t> Signal = waitForSignal(
        Wanted, Ending ? 0 : std::min(NextRound, End) - readClock());
    if (Signal && Signal->si_signo != SIGCHLD)
      return Signal;
    if (Signal)
      reap();
    if (Ending || readClock() >= End)
      return std::nullopt;
  }
}

/// Keeping takes longer as the samples grow, and is then done less often.
void Sampler::Loop::awaitKeeper() {
  if (Keeping.valid())
    HandOverInterval =
        std::clamp(200 * Keeping.get(), std::min(2 * HandOverInterval, Second),
                   std::max(2 * HandOverInterval, Second));
}

void Sampler::Loop::handOver() {
  awaitKeeper();
  LastHandOver = readClock();
  Keeping = std::async(std::launch::async,
                       [this, Batch = std::exchange(Round.Taken, {})] {
                         for (auto &[Profile, New] : Batch.nameFrames())
                           if (Error E = Keeper.keep(Profile, std::move(New)))
                             KeeperFault = toString(std::move(E));
                         return readClock(CLOCK_THREAD_CPUTIME_ID);
                       });
}

Error Sampler::Loop::flush() {
  reap();
  for (Followed &Each : make_second_range(Processes))
    for (SampledThread &Thread : make_second_range(Each.Threads))
      Thread.settle();
  handOver();
  awaitKeeper();
  return KeeperFault.empty()
             ? Error::success()
             : createStringError(std::exchange(KeeperFault, ""));
}

Sampler::Sampler(std::optional<Programs> Wanted, SampleKeeper &Keeper)
    : Self(std::make_unique<Loop>(std::move(Wanted), Keeper)) {}

Sampler::~Sampler() = default;

std::optional<siginfo_t>
Sampler::sampleUntil(std::chrono::steady_clock::time_point End,
                     sigset_t Wanted) {
  std::optional<siginfo_t> Signal = Self->sampleUntil(
      std::chrono::nanoseconds(End.time_since_epoch()).count(), Wanted);
  Self->awaitStops();
  return Signal;
}

void Sampler::watchChild(pid_t Child) { Self->Child = Child; }
std::optional<int> Sampler::ending() const { return Self->Ending; }

Error Sampler::flush() { return Self->flush(); }

std::set<std::string> Sampler::takeWarnings() {
  return std::exchange(Self->Round.Warnings, {});
}

} // namespace profcc
