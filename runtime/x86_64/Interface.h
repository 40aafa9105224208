// The part of runtime/Interface.h that only x86-64 has: how counted code finds
// its thread's bank, and which registers the runtime leaves alone.

#ifndef PROFCC_RUNTIME_X86_64_INTERFACE_H
#define PROFCC_RUNTIME_X86_64_INTERFACE_H

// The entry points in this group preserve every register, vector registers
// included, except the condition flags and a stated result. The caller has
// moved the stack pointer down by 128 bytes, over its red zone, and has not
// aligned it. They move it back as they return (`ret $128`). A signal handler
// may call them.

/// A thread-local word for code that was compiled for a program: the thread's
/// distance, or 1 << 63 while it has no bank. Code calls PROFCC_CLAIM when the
/// word plus a counter's address is negative, and then tries again.
#define PROFCC_DISTANCE "__profcc_distance"
#define PROFCC_CLAIM "__profcc_claim"

/// A global word for code that was compiled for a shared library: an offset
/// from the thread pointer at which to read the thread's distance. If the code
/// reads 0 there it calls PROFCC_FIND + the name of a general register other
/// than rsp, which returns the distance in that register. While the runtime's
/// thread-local data has no fixed offset, the word names a place that is 0 in
/// every thread.
#define PROFCC_SLOT "__profcc_slot"
#define PROFCC_FIND "__profcc_find_"

/// Sets the flag whose address is in rdi, first in the profile and then in
/// memory, where it only spares further calls. After skipping the red zone the
/// caller pushed rdi, which this restores and pops (`ret $136`).
#define PROFCC_COVER "__profcc_cover"

#endif
