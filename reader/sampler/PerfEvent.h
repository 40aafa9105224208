// Has the kernel sample a running thread, which is the cheapest way. Most
// containers and distributions allow it only to root.

#ifndef PROFCC_READER_SAMPLER_PERFEVENT_H
#define PROFCC_READER_SAMPLER_PERFEVENT_H

#include "reader/sampler/ProcFile.h"
#include "reader/sampler/Registers.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <memory>

struct perf_event_mmap_page;

namespace profcc {

struct PerfSample {
  /// The thread's CPU time since the event was opened.
  Nanoseconds Clock = 0;
  bool IsInKernel = false;
  Registers State; ///< In user mode.
  llvm::ArrayRef<std::uint8_t> Stack;
};

class PerfEvent {
public:
  /// Takes a sample after each Period of the thread's CPU time. Without
  /// SeesKernel, those that fall in the kernel are left out. Null if refused.
  static std::unique_ptr<PerfEvent> open(pid_t Thread, Nanoseconds Period,
                                         bool SeesKernel);
  PerfEvent(const PerfEvent &) = delete;
  ~PerfEvent();

  bool seesKernel() const { return SeesKernel; }
  Nanoseconds period() const { return Period; }
  void setPeriod(Nanoseconds Wanted);
  /// Visits the samples that have been taken since the last call.
  void drain(llvm::function_ref<void(const PerfSample &)> Visit);

private:
  PerfEvent() = default;

  ProcFile Event;
  perf_event_mmap_page *Ring = nullptr;
  Nanoseconds Period = 0;
  bool SeesKernel = false;
};

} // namespace profcc

#endif
