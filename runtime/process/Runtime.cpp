// The life of one image's runtime: start, claims, fork and end.

#include "runtime/program/Interceptors.h"
#include "runtime/threads/BankPool.h"
#include "runtime/threads/Endings.h"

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

void logImage(const Launch &Start, ProfileFile &File) {
  PathBuffer &Path = Own->imagePath();
  Path.Size = 0;
  appendImagePath(Start, Path);
  std::uint64_t Now = File.tick(), Build = Own->key();
  if (auto *Image =
          File.findOrAdd<ImageRecord>(keyOfText(Build, Path.Data, Path.Size),
                                      ImageRecord{{}, Build, Now}, Path.text()))
    store(Image->LastStart, Now);
}

void logRun(ProfileFile &File, LedgerRecord &Ledger) {
  Text Arguments = Own->process().Shared->Arguments.text();
  std::uint64_t Key = keyOfText(Ledger.Build, Arguments.Data, Arguments.Size);
  auto *Execution = File.find<ExecutionRecord>(Key);
  if (!Execution && load(Ledger.Executions) < MaxExecutions)
    Execution = File.findOrAdd<ExecutionRecord>(
        Key, ExecutionRecord{{}, Ledger.Build, File.tick(), 0}, Arguments);
  if (!Execution)
    return increment(Ledger.Totals.UnlistedRuns);
  if (std::uint64_t None = 0; compareAndSwap(Execution->Runs, None, 1))
    increment(Ledger.Executions);
  else
    increment(Execution->Runs);
}

/// A run belongs to the program if that is instrumented, and otherwise to the
/// first library that starts.
bool shouldLogRun(const Launch &Start, Session &Shared) {
  return (isProgram(Start) || !defaultOutputOfProgram(Start)) &&
         !__atomic_exchange_n(&Shared.HasLoggedRun, true, __ATOMIC_RELAXED);
}

/// Threads may race through this. One of them wins, and none waits.
void start(const Launch &Start) {
  ignoreRaces(&Own, sizeof(void *));
  ignoreRaces(flagsSection().Start, flagsSection().Size);
  Process *Joined = Process::join(Start);
  Banks *Opened = Joined ? Banks::open(*Joined) : nullptr;
  if (!Opened || publish(Own, Opened) != Opened || !Own->ledger())
    return;
  Joined->HasCountedProgram |= isProgram(Start);
  increment(Own->ledger()->Totals.Started);
  ProfileFile File(*Joined);
  logImage(Start, File);
  Joined->Shared->warn(File.failure());
  // A failure here loses no counts, and so deserves no warning.
  if (shouldLogRun(Start, *Joined->Shared))
    logRun(File, *Own->ledger());
}

/// Code may run before the constructor, when another image calls it.
Banks *ensureStarted() {
  if (!load(Own) && !load(IsConstructed)) {
    SignalBlock Block;
    start(Launch::discover());
  }
  return load(Own);
}

/// Code is an address in the first code of this image that the thread runs.
KindIndex kindOf(const Claimant &Caller, const void *Code) {
  Process &Joined = Own->process();
  if (Caller.Name.thread() == Caller.ProcessId)
    return Joined.IsForked ? ForkedChild : MainThread;
  if (!Code)
    return Joined.Kinds.lookUp(Caller);
  return Joined.Kinds.assign(
      Caller, {ThreadRole::Started, Own->key(), linkedAddressOf(Code)});
}

/// Gives the thread a bank if it has none, and points both ways of addressing
/// there. Code is as for kindOf, or null. Returns the bank's counters.
char *claimBank(const void *Code) {
  ThreadWords &Words = threadWords();
  if (Words.Counters && (Words.HasSegment || !countsWithSegment()))
    return Words.Counters;

  SignalBlock Block;
  Banks *Started = ensureStarted();
  Claimant Caller = Started ? Started->process().identifyCaller() : Claimant{};
  if (!Words.Counters) { // A signal handler may have come first.
    char *Counters = nullptr;
    if (Started) {
      KindIndex Kind = kindOf(Caller, Code);
      // The provisional bank is of this kind already, so the thread keeps it.
      if (Kind == UnknownStart && Words.Provisional)
        Counters = __atomic_exchange_n(&Words.Provisional, nullptr, 0);
      else
        Counters = Started->claim(Caller, Kind);
      Started->countThread(Kind);
    }
    Words.point(Counters ? Counters : countersSection().Start);
  }
  if (!countsWithSegment())
    return Words.Counters;
  setSegment(Words.Counters);
  // A child of vfork shares its parent's words, but not its segment register.
  if (!Caller.Name.isOnBehalf()) {
    Words.HasSegment = ~0U;
    if (char *Unneeded = __atomic_exchange_n(&Words.Provisional, nullptr, 0))
      Started->release(Unneeded);
  }
  return Words.Counters;
}

/// The counters of the calling thread's bank, or null if it has none.
char *claimedCounters() {
  const ThreadWords *Words = threadWordsIfAllocated();
  if (!Words || Words->Counters == countersSection().Start)
    return nullptr;
  return Words->Counters ? Words->Counters : Words->Provisional;
}

/// Moves what was counted during relocation to the profile.
void keepEarlyCounts(char *Bank) {
  Section Counters = countersSection(), Flags = flagsSection();
  addCounters(Counters.Start, Bank, Counters.Size);
  for (std::size_t I = 0; I < Flags.Size; ++I)
    if (Flags.Start[I])
      __profcc_on_cover(&Flags.Start[I]);
}

/// Code on the stack may hold the bank's address in a register, so the child's
/// bank goes where the parent's was.
void afterForkInChild() {
  SignalBlock Block;
  Own->process().followFork();
  if (Own->ledger() && !IsFinished)
    increment(Own->ledger()->Totals.Started);
  Own->replaceAfterFork(claimedCounters());
}

/// Claims a bank at once, while the process can still open the profile.
void construct(int Count, char **Arguments, char **Environment) {
  SignalBlock Block;
  Launch Start(Count, Arguments, Environment);
  bool HasEarlyCounts = Resolver;
  store(IsConstructed, true);
  store(Resolver, 0);
  if (!load(Own))
    start(Start);
  prepareThreadWords(Start);
  char *Bank = claimBank(nullptr);
  if (HasEarlyCounts)
    keepEarlyCounts(Bank);
  if (Own && __register_atfork) {
    ForkHandle = isProgram(Start) ? nullptr : &ForkHandle;
    __register_atfork(nullptr, nullptr, afterForkInChild, ForkHandle);
  }
}

/// Banks stay mapped, for later destructors and for threads that still run.
void destruct() {
  IsFinished = true;
  if (Own && Own->ledger()) {
    SignalBlock Block;
    // At exit the program's destructor runs before those of the libraries.
    // Without it, a library cannot tell exit from dlclose.
    Process &Joined = Own->process();
    Joined.IsExiting |= !ForkHandle;
    if (Joined.IsExiting || !Joined.HasCountedProgram)
      recordExit(*Own, Block);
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

/// Counted objects name this, so that the linker takes this file.
extern "C" void requireRuntime() asm(PROFCC_RUNTIME);
extern "C" void requireRuntime() {}

std::uintptr_t __profcc_on_claim(const void *Code) {
  return baseOf(isResolving() ? countersSection().Start : claimBank(Code));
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

void __profcc_on_wrap() {
  if (Banks *Started = load(Own); Started && Started->endings())
    increment(Started->endings()->Wraps);
}

void __profcc_begin_thread(const void *Routine) {
  if (!ensureStarted())
    return;
  if (isInImage(Routine)) {
    claimBank(Routine);
    return;
  }
  // The thread starts in a library, as those of std::thread and OpenMP do, and
  // the first counted function that it enters is a better name for it. But it
  // may resume a fiber without entering any, so it needs a segment by then.
  if (!countsWithSegment())
    return;
  SignalBlock Block;
  ThreadWords &Words = threadWords();
  if (Words.Counters) // A signal handler came first.
    return;
  Words.Provisional = Own->claim(Own->process().identifyCaller(), UnknownStart);
  setSegment(Words.Provisional ? Words.Provisional : countersSection().Start);
}

void __profcc_end_thread() {
  if (Banks *Started = load(Own))
    recordThreadName(Started->process());
}

bool __profcc_has_counters() { return countersSection().Size; }

bool __profcc_counts_with_segment() { return countsWithSegment(); }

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
