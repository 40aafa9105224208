#include "reader/sampler/PerfEvent.h"

#include "reader/sampler/Unwinder.h"

#include "llvm/ADT/STLExtras.h"

#include <atomic>
#include <bit>
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

using namespace llvm;

namespace profcc {
namespace {

/// Room for 15 samples, and as much as any user may lock for each processor.
constexpr std::size_t RingSize = 512 * 1024;

std::size_t mappedSize() { return getpagesize() + RingSize; }

} // namespace

std::unique_ptr<PerfEvent> PerfEvent::open(pid_t Thread, Nanoseconds Period,
                                           bool SeesKernel) {
  perf_event_attr Wanted{};
  Wanted.size = sizeof Wanted;
  // Unlike a counter of cycles, this clock is there in a virtual machine too.
  Wanted.type = PERF_TYPE_SOFTWARE;
  Wanted.config = PERF_COUNT_SW_CPU_CLOCK;
  Wanted.sample_period = Period;
  Wanted.sample_type =
      PERF_SAMPLE_READ | PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
  Wanted.sample_regs_user = processor::PerfRegisters;
  Wanted.sample_stack_user = StackMemory::CopySize;
  Wanted.exclude_kernel = !SeesKernel;
  Wanted.exclude_hv = true;
  ProcFile Event(static_cast<int>(syscall(SYS_perf_event_open, &Wanted, Thread,
                                          -1, -1, PERF_FLAG_FD_CLOEXEC)));
  void *Ring = mmap(nullptr, mappedSize(), PROT_READ | PROT_WRITE, MAP_SHARED,
                    Event.descriptor(), 0);
  if (Ring == MAP_FAILED)
    return nullptr;
  std::unique_ptr<PerfEvent> Self(new PerfEvent);
  Self->Event = std::move(Event);
  Self->Ring = static_cast<perf_event_mmap_page *>(Ring);
  Self->Period = Period;
  Self->SeesKernel = SeesKernel;
  return Self;
}

PerfEvent::~PerfEvent() { munmap(Ring, mappedSize()); }

/// A change loses the part of a period that has run, so small ones are skipped.
void PerfEvent::setPeriod(Nanoseconds Wanted) {
  if ((Wanted > Period * 3 / 2 || Wanted < Period * 2 / 3) &&
      ioctl(Event.descriptor(), PERF_EVENT_IOC_PERIOD, &Wanted) == 0)
    Period = Wanted;
}

void PerfEvent::drain(function_ref<void(const PerfSample &)> Visit) {
  ArrayRef Data(reinterpret_cast<const std::uint64_t *>(Ring) +
                    getpagesize() / 8,
                RingSize / 8);
  std::uint64_t Head = std::atomic_ref(Ring->data_head).load();
  std::vector<std::uint64_t> Joined;
  for (std::uint64_t Tail = Ring->data_tail; Tail != Head;) {
    ArrayRef<std::uint64_t> Words = Data.drop_front(Tail % RingSize / 8);
    auto Header = std::bit_cast<perf_event_header>(Words.front());
    Words = Words.take_front(Header.size / 8);
    if (std::size_t Wrapped = Header.size / 8 - Words.size()) {
      Joined = Words;
      append_range(Joined, Data.take_front(Wrapped));
      Words = Joined;
    }

    // The header, the clock, the kind of registers, the registers, the room for
    // the stack, the stack, and how much of it could be read.
    std::size_t Count = std::popcount(processor::PerfRegisters);
    if (Header.type == PERF_RECORD_SAMPLE && Words.size() > Count + 5 &&
        Words[2] == PERF_SAMPLE_REGS_ABI_64) {
      Visit({static_cast<Nanoseconds>(Words[1]),
             (Header.misc & PERF_RECORD_MISC_CPUMODE_MASK) ==
                 PERF_RECORD_MISC_KERNEL,
             processor::registersOfPerf(Words.slice(3, Count)),
             {reinterpret_cast<const std::uint8_t *>(&Words[Count + 4]),
              Words.back()}});
    }
    std::atomic_ref(Ring->data_tail).store(Tail += Header.size);
  }
}

} // namespace profcc
