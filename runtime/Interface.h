// What instrumented code and the runtime know of each other.
//
// Every symbol named here is hidden, so each linked image (a program or a
// shared library) talks to its own copy of the runtime.
//
// An object file holds *static counters* that are normally never written. They
// give each counter an address. A thread counts at that address plus a
// distance, which leads into the thread's bank: a copy of the whole counter
// section that lives in the profile file.

#ifndef PROFCC_RUNTIME_INTERFACE_H
#define PROFCC_RUNTIME_INTERFACE_H

#include "format/Module.h"

// These are ordinary C functions.

/// `void (std::uint64_t *Static)`: adds one to the thread's copy of a static
/// counter, for code that should be short rather than fast. It changes no
/// register but r11.
#define PROFCC_COUNT "__profcc_count"

/// `void ()`: called on entry to an ifunc resolver. A resolver may run during
/// relocation, before thread-local data is initialised and, in a static
/// program, before there is a thread pointer. Afterwards both ways of finding
/// the distance work and yield 0 until the runtime has started, which then adds
/// the static counters to the first bank.
#define PROFCC_ENTER_RESOLVER "__profcc_enter_resolver"

/// `int (int Count, char **Arguments)`: called on entry to main. Returns how
/// many leading arguments were the runtime's, and copies Arguments[0] over the
/// last of them. main then sees Count - N and Arguments + N.
#define PROFCC_HIDE_ARGUMENTS "__profcc_hide_arguments"

/// `const char[]`, optional: the default profile path, which the driver defines
/// at link time. If it is empty the program writes no profile, whatever its
/// environment and arguments say.
#define PROFCC_DEFAULT_OUTPUT "__profcc_default_output"

/// The driver has a static link ask for this symbol, which covers counted code
/// that the C library calls before there is a thread pointer.
#define PROFCC_STATIC_START "__profcc_static_start"

#endif
