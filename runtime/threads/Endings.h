// What the runtime finds out when a thread or a process ends in good order. No
// count depends on it: it only names threads, and tells the reader of endings
// that may have left a count off.

#ifndef PROFCC_RUNTIME_THREADS_ENDINGS_H
#define PROFCC_RUNTIME_THREADS_ENDINGS_H

#include "runtime/threads/BankPool.h"

#pragma GCC visibility push(hidden)
namespace profcc::runtime {

/// Gives the calling thread's name to its kind, unless that has one.
void recordThreadName(Process &Owner);

/// Records whether the exit that is under way stops code of this build between
/// two counters: in a signal handler, or beside other threads that are running.
void recordExit(Banks &Build, const SignalBlock &Signals);

} // namespace profcc::runtime
#pragma GCC visibility pop

#endif
