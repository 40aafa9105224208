// Functions of the C library that a counted program defines in its stead. They
// are weak, so the program's own and a sanitizer's take precedence.
//
// A thread gets its segment when it first enters a counted function, however it
// was made. But a fiber that is resumed enters none: it returns into the middle
// of one. So pthread_create gives each thread a segment from its start. It also
// tells the runtime what the thread starts in, and when to ask for its name.

#include "runtime/program/Interceptors.h"

#include <cerrno>
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <threads.h>

using Routine = void *(*)(void *);
using CreateThread = int(pthread_t *, const pthread_attr_t *, Routine, void *);

#define INTERCEPTOR extern "C" [[gnu::weak, gnu::visibility("default")]]

extern "C" {
/// Only a static link has this, and only a dynamic one should need dlsym.
[[gnu::weak, gnu::visibility("default")]] CreateThread __pthread_create;
[[gnu::weak, gnu::visibility("default")]] decltype(dlsym) dlsym;

// The runtime replaces these, if the program has one. They are not simply left
// undefined, since gold gives a hidden undefined symbol a non-null address.
[[gnu::weak]] void __profcc_begin_thread(const void *) {}
[[gnu::weak]] void __profcc_end_thread() {}
[[gnu::weak]] bool __profcc_has_counters() { return false; }
[[gnu::weak]] bool __profcc_counts_with_segment() { return false; }
}

namespace {

/// Carries the arguments of pthread_create to the new thread. It does not come
/// from malloc, which may be the program's own and counted. Every access is a
/// locked instruction, which Helgrind and DRD take for no race.
struct Parcel {
  Routine Start; ///< Null while the parcel is free.
  void *Argument;
};
constexpr unsigned ParcelCount = 256;
Parcel Parcels[ParcelCount];

template <typename T> T exchange(T &Word, T New) {
  return __atomic_exchange_n(&Word, New, __ATOMIC_ACQ_REL);
}

/// A parcel is in use only until its thread first runs, so the wait is short.
Parcel &pack(Routine Start, void *Argument) {
  for (;; sched_yield())
    for (Parcel &Each : Parcels)
      if (Routine None = nullptr;
          __atomic_compare_exchange_n(&Each.Start, &None, Start, false,
                                      __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {
        exchange(Each.Argument, Argument);
        return Each;
      }
}

void *runThread(void *Packed) {
  auto &Own = *static_cast<Parcel *>(Packed);
  void *Argument = exchange<void *>(Own.Argument, nullptr);
  auto Start = exchange<Routine>(Own.Start, nullptr);
  __profcc_begin_thread(reinterpret_cast<const void *>(Start));
  void *Result = Start(Argument);
  __profcc_end_thread();
  return Result;
}

CreateThread *nextCreateThread() {
  if (__pthread_create)
    return __pthread_create;
  static CreateThread *Next;
  CreateThread *Known = __atomic_load_n(&Next, __ATOMIC_ACQUIRE);
  if (!Known) {
    Known =
        reinterpret_cast<CreateThread *>(dlsym(RTLD_NEXT, "pthread_create"));
    exchange(Next, Known);
  }
  return Known;
}

int createThread(pthread_t *Thread, const pthread_attr_t *Attributes,
                 Routine Start, void *Argument) {
  CreateThread *Create = nextCreateThread();
  if (!__profcc_has_counters() || !Start)
    return Create(Thread, Attributes, Start, Argument);
  Parcel &Packed = pack(Start, Argument);
  int Error = Create(Thread, Attributes, runThread, &Packed);
  if (Error)
    exchange<Routine>(Packed.Start, nullptr);
  return Error;
}

} // namespace

void __profcc_thread_interceptors() {}

/// Only glibc declares it noexcept, so it has another name for the compiler.
int interceptCreate(pthread_t *, const pthread_attr_t *, Routine,
                    void *) asm("pthread_create");
[[gnu::weak, gnu::visibility("default")]] int
interceptCreate(pthread_t *Thread, const pthread_attr_t *Attributes,
                Routine Start, void *Argument) {
  return createThread(Thread, Attributes, Start, Argument);
}

/// The C library's own does not go through pthread_create by name. Its
/// thrd_join takes the low half of the pointer that the routine returns.
INTERCEPTOR int thrd_create(thrd_t *Thread, thrd_start_t Start,
                            void *Argument) {
  int Error = createThread(
      Thread, nullptr,
      reinterpret_cast<Routine>(reinterpret_cast<void *>(Start)), Argument);
  return Error == 0 ? thrd_success : Error == ENOMEM ? thrd_nomem : thrd_error;
}
