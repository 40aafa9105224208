// The part of runtime/interface/Contract.h that only AArch64 has: how counted
// code finds its thread's bank, and how it adds to a counter there.

#ifndef PROFCC_RUNTIME_INTERFACE_AARCH64_SEQUENCES_H
#define PROFCC_RUNTIME_INTERFACE_AARCH64_SEQUENCES_H

// An update is three instructions, with a constant or a register to add:
//
//     ldr x17, [bank, #offset]
//     add x17, x17, amount
//     str x17, [bank, #offset]
//
// A signal handler that ran the same update in between would lose its counts.
// An atomic addition is safe from that, but takes many times as long. So the
// runtime stands in front of the handlers, and moves an interrupted update back
// to its load; see runtime/aarch64/Handlers.cpp. For that, counted code calls
// these in place of the C library's functions, which it passes as Real.

/// `int (int Signal, const struct sigaction *, struct sigaction *, Real)`
#define PROFCC_ARM_SIGACTION "__profcc_sigaction"
/// `Handler (int Signal, Handler, Real)`, for `signal` and its variants.
#define PROFCC_ARM_SIGNAL "__profcc_signal"

// A leaf function keeps its return address in x30, so code calls the entry
// points below like this, and they take x30 back off the stack:
//
//     str x30, [sp, #-16]!
//     bl  entry
//
// They preserve every register but x14 to x17 and the condition codes, and a
// signal handler may call them.

/// A system call clears the upper parts of the SVE registers. Each entry point
/// has a twin, with this suffix, that keeps those too.
#define PROFCC_ARM_KEEPING_SVE "_keeping_sve"

// In a program, a module has a thread-local word for each *span* of its
// counters. The word holds the address of the span in the thread's bank:
//
//     mrs  x0, tpidr_el0
//     add  x0, x0, :tprel_hi12:word
//     ldr  x0, [x0, :tprel_lo12_nc:word]
//     cbz  x0, fill
//
// An instruction reaches two spans' bytes, so the counters of a function are
// within reach of the span that holds its first.
#define PROFCC_ARM_SPAN 16384
/// Linkers refuse these words in a shared library, and print their name.
#define PROFCC_ARM_WORD "__profcc_compile_with_fPIC_for_a_shared_library.span"
/// Takes the word's address in x14, and that of the static span in x15. Returns
/// the thread's span in x17, and sets the word unless the bank is a stopgap.
#define PROFCC_ARM_FILL "__profcc_fill_word"

// A library has one word for all its modules, since the loader has little room
// for thread-local data at a fixed offset. It holds the thread's *base*: the
// distance from the static counters to the bank, less one, which makes it odd.
//
//     adrp x0, PROFCC_ARM_WORD_OFFSET
//     ldr  x0, [x0, :lo12:PROFCC_ARM_WORD_OFFSET]
//     mrs  x17, tpidr_el0
//     ldr  x0, [x17, x0]
//     tbz  x0, #0, find
//
// While the word has no fixed offset, the global is 0. What lies at the thread
// pointer is an aligned address with glibc and zero with musl, and so is even.
#define PROFCC_ARM_WORD_OFFSET "__profcc_word_offset"
/// Returns the base in x17.
#define PROFCC_ARM_FIND "__profcc_find_base"

/// Adds one to the thread's copy of the static counter whose address is in x15,
/// for code that should be short rather than fast.
#define PROFCC_ARM_COUNT "__profcc_add_one"

/// Says that an addition to a counter has carried.
#define PROFCC_ARM_WRAPPED "__profcc_wrapped"

/// Sets the flag whose address is in x15, first in the profile and then in
/// memory, where it only spares further calls.
#define PROFCC_ARM_COVER "__profcc_set_flag"

#endif
