// What the interceptors call in the runtime, if the program has one.

#ifndef PROFCC_RUNTIME_PROGRAM_INTERCEPTORS_H
#define PROFCC_RUNTIME_PROGRAM_INTERCEPTORS_H

#pragma GCC visibility push(hidden)
extern "C" {
/// In a new thread, before and after its start routine.
void __profcc_begin_thread(const void *Routine);
void __profcc_end_thread();

bool __profcc_has_counters();
bool __profcc_counts_with_segment();

/// Does nothing. A call makes the link take Interceptors.cpp.
void __profcc_thread_interceptors();
}
#pragma GCC visibility pop

#endif
