// What the runtime needs from the processor and from the C library's thread
// layout. Each architecture implements it in a folder of its own, along with
// the register-preserving entry points of Interface.h.

#ifndef PROFCC_RUNTIME_MACHINE_H
#define PROFCC_RUNTIME_MACHINE_H

#include <cstddef>
#include <cstdint>

#pragma GCC visibility push(hidden)
namespace profcc::runtime {

constexpr std::size_t PageSize = 4096;

/// Returns the kernel's result, which is -errno on failure.
long rawSystemCall(long Number, long A = 0, long B = 0, long C = 0, long D = 0,
                   long E = 0, long F = 0);

/// No two live threads of a process have the same.
std::uintptr_t threadPointer();

/// If the thread has no thread pointer yet, gives it one with Size zeroed bytes
/// of thread-local data.
void ensureThreadPointer(std::size_t Size);

/// This thread's distance, for both kinds of code.
struct ThreadWords {
  std::uintptr_t ForPrograms;  ///< PROFCC_DISTANCE.
  std::uintptr_t ForLibraries; ///< 0 until the thread has claimed a bank.
};

/// Lets library code reach the words by the quickest way that is open. It may
/// call the C library, and so clobber vector registers.
void prepareThreadWords();

/// Leaves vector registers alone. In a library whose thread-local data is
/// allocated on demand, a thread's first call makes the C library allocate it.
ThreadWords &threadWords();

/// ThreadWords::ForLibraries, without having the words allocated.
std::uintptr_t distanceIfClaimed();

} // namespace profcc::runtime

// The entry points call these, having saved the general registers.
extern "C" {
/// Returns the thread's distance. ForProgram says that PROFCC_DISTANCE must
/// hold it afterwards.
std::uintptr_t __profcc_on_claim(bool ForProgram);
void __profcc_on_cover(char *Flag);
}
#pragma GCC visibility pop

#endif
