// The life of one image's runtime: start, claims, fork and end.

#include "runtime/Banks.h"

// The only functions of the C library that the runtime calls. A program that
// lacks them has no fork and no dlclose.
extern "C" {
[[gnu::weak, gnu::visibility("default")]] int
__register_atfork(void (*Prepare)(), void (*Parent)(), void (*Child)(),
                  void *Handle);
[[gnu::weak, gnu::visibility("default")]] void __cxa_finalize(void *Handle);
}

using namespace profcc::layout;

namespace profcc::runtime {
namespace {

/// Null until the runtime has started.
Banks *Own;
bool IsConstructed;
bool IsFinished;
/// Names this library's fork handler to the C library. Null in a program, whose
/// handler is never withdrawn.
void *ForkHandle;

/// The thread pointer of the thread that ran an ifunc resolver before the
/// constructor. Until then it may be relocating, so it uses the static
/// counters.
std::uintptr_t Resolver;

bool isResolving() {
  std::uintptr_t Thread = load(Resolver);
  return Thread && Thread == threadPointer();
}

void logImage(const Launch &Process, ProfileFile &File, std::uint64_t Build) {
  PathBuffer &Path = Own->imagePath();
  Path.Size = 0;
  appendImagePath(Process, Path);
  std::uint64_t Now = File.tick();
  auto *Image = File.map<ImageRecord>(
      File.findOrAdd<ImageRecord>(keyOfText(Build, Path.Data, Path.Size),
                                  ImageRecord{{}, Build, Now}, Path.text()));
  if (Image)
    store(Image->LastStart, Now);
}

void logRun(ProfileFile &File, LedgerRecord &Ledger) {
  File.beQuiet();
  Text Arguments = Own->session().Arguments.text();
  std::uint64_t Key = keyOfText(Ledger.Build, Arguments.Data, Arguments.Size);
  std::uint64_t Offset = File.find<ExecutionRecord>(Key);
  if (!Offset && load(Ledger.Executions) < MaxExecutions)
    Offset = File.findOrAdd<ExecutionRecord>(
        Key, ExecutionRecord{{}, Ledger.Build, File.tick(), 0}, Arguments);
  auto *Execution = File.map<ExecutionRecord>(Offset);
  if (!Execution)
    return increment(Ledger.Totals.UnlistedRuns);
  if (std::uint64_t None = 0; compareAndSwap(Execution->Runs, None, 1))
    increment(Ledger.Executions);
  else
    increment(Execution->Runs);
}

/// A run belongs to the program if that is instrumented, and otherwise to the
/// first library that starts.
bool shouldLogRun(const Launch &Process) {
  return (isProgram(Process) || !defaultOutputOfProgram(Process)) &&
         !__atomic_exchange_n(&Own->session().HasLoggedRun, true,
                              __ATOMIC_RELAXED);
}

/// Threads may race through this. One of them wins, and none waits.
void start(const Launch &Process) {
  Session *Shared = Session::join(Process);
  if (!Shared)
    return;
  ProfileFile File(*Shared);
  Banks *Opened = Banks::open(*Shared, File);
  Banks *None = nullptr;
  if (!Opened || !compareAndSwap(Own, None, Opened) || !Own->ledger())
    return;
  increment(Own->ledger()->Totals.Started);
  logImage(Process, File, Own->ledger()->Build);
  if (shouldLogRun(Process))
    logRun(File, *Own->ledger());
}

/// Code may run before the constructor, when another image calls it.
Banks *ensureStarted() {
  if (!load(Own)) {
    SignalBlock Block;
    start(Launch::discover());
  }
  return load(Own);
}

std::uintptr_t claimBank() {
  SignalBlock Block;
  ThreadWords &Words = threadWords();
  if (Words.ForLibraries) // A signal handler came first.
    return Words.ForLibraries;
  char *Counters = nullptr;
  if (Banks *Started = ensureStarted()) {
    ProfileFile File(Started->session());
    Counters = Started->claim(File);
  }
  std::uintptr_t Distance =
      Counters ? reinterpret_cast<std::uintptr_t>(Counters) -
                     reinterpret_cast<std::uintptr_t>(countersSection().Start)
               : 0;
  return Words.ForPrograms = Words.ForLibraries = Distance;
}

char *countersAt(std::uintptr_t Distance) {
  return reinterpret_cast<char *>(
      reinterpret_cast<std::uintptr_t>(countersSection().Start) + Distance);
}

char *claimedCounters() {
  std::uintptr_t Distance = distanceIfClaimed();
  return Distance ? countersAt(Distance) : nullptr;
}

/// Moves what was counted during relocation to the profile.
void keepEarlyCounts(std::uintptr_t Distance) {
  Section Counters = countersSection(), Flags = flagsSection();
  addCounters(Counters.Start, countersAt(Distance), Counters.Size);
  for (std::size_t I = 0; I < Flags.Size; ++I)
    if (Flags.Start[I])
      __profcc_on_cover(&Flags.Start[I]);
}

/// Code on the stack may hold the distance in a register, so the child's bank
/// goes where the parent's was.
void afterForkInChild() {
  SignalBlock Block;
  Own->session().followFork();
  if (Own->ledger() && !IsFinished)
    increment(Own->ledger()->Totals.Started);
  ProfileFile File(Own->session());
  Own->replaceAfterFork(File, claimedCounters());
}

/// Claims a bank at once, while the process can still open the profile.
void construct(int Count, char **Arguments, char **Environment) {
  SignalBlock Block;
  Launch Process(Count, Arguments, Environment);
  bool HasEarlyCounts = Resolver;
  store(IsConstructed, true);
  store(Resolver, 0);
  if (!load(Own))
    start(Process);
  prepareThreadWords();
  std::uintptr_t Distance = claimBank();
  if (HasEarlyCounts)
    keepEarlyCounts(Distance);
  if (Own && __register_atfork) {
    ForkHandle = isProgram(Process) ? nullptr : &ForkHandle;
    __register_atfork(nullptr, nullptr, afterForkInChild, ForkHandle);
  }
}

/// Banks stay mapped, for later destructors and for threads that still run.
void destruct() {
  IsFinished = true;
  if (Own && Own->ledger()) {
    SignalBlock Block;
    if (char *Counters = claimedCounters())
      Own->rescue(Counters);
    increment(Own->ledger()->Totals.Finished);
  }
  if (ForkHandle && __cxa_finalize)
    __cxa_finalize(ForkHandle);
}

// Priority 0: before every other constructor, and after every destructor.
[[gnu::used, gnu::section(".init_array.00000")]] auto *Constructor = construct;
[[gnu::used, gnu::section(".fini_array.00000")]] auto *Destructor = destruct;

} // namespace
} // namespace profcc::runtime

using namespace profcc::runtime;

std::uintptr_t __profcc_on_claim(bool ForProgram) {
  if (!isResolving())
    return claimBank();
  if (ForProgram)
    threadWords().ForPrograms = 0;
  return 0;
}

void __profcc_on_cover(char *Flag) {
  Banks *Started = isResolving() ? nullptr : ensureStarted();
  if (Started && Started->flags()) {
    // Reading first keeps the page clean if an earlier run set the flag.
    char &InFile = Started->flags()[Flag - flagsSection().Start];
    if (!load(InFile))
      store(InFile, 1);
  }
  store(*Flag, 1);
}

extern "C" void __profcc_enter_resolver() {
  if (load(IsConstructed))
    return;
  ensureThreadPointer(threadLocalSize());
  store(Resolver, threadPointer());
}

extern "C" int __profcc_hide_arguments(int Count, char **Arguments) {
  int Hidden = Arguments ? countOwnArguments(Count, Arguments) : 0;
  if (Hidden)
    Arguments[Hidden] = Arguments[0];
  return Hidden;
}
