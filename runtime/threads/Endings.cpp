#include "runtime/threads/Endings.h"

#include "runtime/linux/Descriptors.h"

#include <dirent.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <linux/prctl.h>

using namespace profcc::layout;

namespace profcc::runtime {
namespace {

/// Past this many threads, exit takes the rest to be running without asking.
constexpr unsigned MaxThreadsAsked = 1024;

bool lacksName(const ThreadKindRecord *Record) {
  return Record && !load(Record->Name[0]);
}

/// Threads may race here. The one that sets the first byte writes the rest.
void setName(ThreadKindRecord *Record, Text Name) {
  char None = 0;
  if (!Record || !Name.Size || Name.Size >= sizeof Record->Name ||
      !compareAndSwap(Record->Name[0], None, Name.Data[0]))
    return;
  copyBytes(Record->Name, Name);
}

/// Whether a thread of this process may be in the middle of counted code. Also
/// gives its name to Record. This opens a file.
bool isRunning(std::uint32_t Thread, ThreadKindRecord *Record) {
  TextBuffer<40> Path;
  Path.Size = 0;
  Path.WasCut = false;
  Path.append("/proc/self/task/");
  Path.appendNumber(Thread);
  Path.append("/stat");
  char Buffer[160];
  ThreadStatus Status(readFile(Path.Data, Buffer, sizeof Buffer));
  if (!Status.field(ThreadStatus::Flags).Size)
    return !isThreadGone(Thread);
  setName(Record, Status.name());
  // A thread that has been joined may still be on its way out of the kernel.
  constexpr std::uint64_t Exiting = 4;
  return Status.field(ThreadStatus::State) != "S" &&
         !(Status.field(ThreadStatus::Flags).number() & Exiting);
}

/// This opens a file.
bool isParked(Text Thread) {
  TextBuffer<48> Path;
  Path.cut(0);
  Path.append("/proc/self/task/");
  Path.append(Thread);
  Path.append("/syscall");
  // As in "202 0x7f00 0x189 0x0 0x0": the call, an address, the operation, a
  // value and the time limit.
  char Buffer[128];
  Text Rest = readFile(Path.Data, Buffer, sizeof Buffer), Words[5];
  for (Text &Word : Words) {
    Word = {Rest.Data, Rest.find(" ")};
    Rest = Rest.from(Word.Size + (Word.Size < Rest.Size));
  }
  static_assert(FUTEX_WAIT_PRIVATE == 0x80 &&
                (FUTEX_WAIT_BITSET_PRIVATE | FUTEX_CLOCK_REALTIME) == 0x189);
  return Words[0].number() == SYS_futex && Words[4] == "0x0" &&
         (Words[2] == "0x80" || Words[2] == "0x89" || Words[2] == "0x189");
}

/// Whether another live thread of the caller's process owns a slot.
bool hasOtherOwner(LocalSlot &Slot, const Claimant &Caller) {
  Owner Last{load(Slot.LastOwner)};
  return Last.Word && Last.Word == load(Slot.InFile->Owner) &&
         load(Slot.ProcessId) == Caller.ProcessId &&
         Last.thread() != Caller.Name.thread() && !isThreadGone(Last.thread());
}

} // namespace

bool hasOtherThreads(BankPool &Build) {
  Claimant Caller = Build.process().identifyCaller();
  return Build.findSlot(
      [&](LocalSlot &Slot) { return hasOtherOwner(Slot, Caller); });
}

static bool hasRunningThreads(BankPool &Build) {
  if (!hasOtherThreads(Build))
    return false;
  Claimant Caller = Build.process().identifyCaller();
  bool Found = false;
  unsigned Asked = 0;
  auto Ask = [&](LocalSlot &Slot) {
    if (!hasOtherOwner(Slot, Caller))
      return false;
    KindIndex Kind = load(Slot.Kind);
    ThreadKindRecord *Record = Build.recordOf(Kind);
    // Once one is found, the others matter only for their names.
    if (!Found || lacksName(Record))
      Found |= isRunning(Owner{load(Slot.LastOwner)}.thread(), Record);
    return ++Asked == MaxThreadsAsked;
  };
  bool GaveUp = true;
  withOwnDescriptors([&] { GaveUp = Build.findSlot(Ask); });
  return Found || GaveUp;
}

bool areOtherThreadsParked() {
  std::uint64_t Caller = systemCall(SYS_gettid);
  bool AllAre = false;
  withOwnDescriptors([&] {
    std::uint64_t Helper = systemCall(SYS_gettid);
    OpenFile Threads("/proc/self/task", O_RDONLY | O_DIRECTORY);
    AllAre = Threads.Number >= 0;
    alignas(dirent64) char Listing[512];
    for (long Size; AllAre && (Size = systemCall(SYS_getdents64, Threads.Number,
                                                 Listing, sizeof Listing)) > 0;)
      for (long At = 0; At < Size && AllAre;) {
        const auto &Entry = *reinterpret_cast<dirent64 *>(Listing + At);
        At += Entry.d_reclen;
        std::uint64_t Id = Text(Entry.d_name).number();
        AllAre = !Id || Id == Caller || Id == Helper ||
                 isParked(Entry.d_name) || isThreadGone(Id);
      }
  });
  return AllAre;
}

void recordThreadName(Process &Owner) {
  KindIndex Kind = Owner.Kinds.lookUp(Owner.identifyCaller());
  if (Kind == UnknownStart)
    return;
  for (BankPool *Build = load(Owner.Builds); Build; Build = Build->next()) {
    char Name[sizeof ThreadKindRecord::Name];
    if (lacksName(Build->recordOf(Kind)) &&
        systemCall(SYS_prctl, PR_GET_NAME, Name) == 0)
      setName(Build->recordOf(Kind), Name);
  }
}

void recordExit(BankPool &Build, const SignalBlock &Signals) {
  EndingsRecord *Endings = Build.endings();
  if (!Endings)
    return;
  if (isInSignalHandler(Signals.previousMask()))
    increment(Endings->InHandler);
  if (hasRunningThreads(Build))
    increment(Endings->BesideThreads);
}

} // namespace profcc::runtime
