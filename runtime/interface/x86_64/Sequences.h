// The part of runtime/interface/Contract.h that only x86-64 has: how counted
// code finds its thread's bank, and which registers the runtime leaves alone.
// Assembly includes this file too.

#ifndef PROFCC_RUNTIME_INTERFACE_X86_64_SEQUENCES_H
#define PROFCC_RUNTIME_INTERFACE_X86_64_SEQUENCES_H

// The entry points here preserve every register, vector registers included,
// except the condition codes and those that are named. The stack need not be
// aligned, and a signal handler may call them.

/// Each entry point has a twin, with this suffix, for functions that may keep
/// data in the red zone. The caller moves the stack pointer down by 128 bytes,
/// and the twin moves it back as it returns.
#define PROFCC_FROM_LEAF "_from_leaf"

// Segment addressing, for programs. The base of %gs is the distance from the
// static counters to the thread's bank, so a count is
//
//     incq %gs:counter(%rip)
//
// A new thread inherits the base of the thread that made it. So a function
// that other code can call first tests PROFCC_HAS_SEGMENT, a thread-local
// 32-bit word that is all ones once the thread has a base of its own, and
// calls PROFCC_ENTER if it is zero.
//
// There is only one %gs, which the program has. Linkers refuse the test in a
// shared library, and print the word's name when they do.
#define PROFCC_HAS_SEGMENT "__profcc_compile_with_fPIC_for_a_shared_library"
#define PROFCC_ENTER "__profcc_enter"

/// An object that uses %gs for ends of its own names this symbol. A link that
/// also needs PROFCC_ENTER then fails; see OwnSegment.S.
#define PROFCC_OWN_SEGMENT "__profcc_own_segment"

/// Uncounted code that sets %gs is found by SegmentWrites.h. The runtime's own
/// instruction is followed by one that has this constant.
#define PROFCC_OWN_WRITE 0x666f7270
/// What is then said, after the name of the culprit.
#define PROFCC_SEGMENT_CONFLICT                                                \
  " sets %gs, which the program's counters use; compile the program with "     \
  "--prof-addressing=thread-local"

// Thread-local addressing, for any image. A thread's *base* is the address
// such that each counter of its bank lies at
//
//     base + counter@GOTOFF + PROFCC_BASE_BIAS
//
// The bias keeps that displacement positive. PROFCC_WORD_OFFSET is a global
// that holds the offset, from the thread pointer, of a thread-local word. That
// word holds the base less the offset, so that one addition both yields the
// base and tests for it:
//
//     movq PROFCC_WORD_OFFSET(%rip), %rax
//     addq %fs:(%rax), %rax
//     jc   found
//     call PROFCC_FIND + "rax"
//
// Hot code has the opposite jump, to a call at the end of its function.
//
// The offset is negative, so the addition carries unless the word is 0, as it
// is in a thread without a bank. While the runtime's thread-local data has no
// fixed offset, the global is 0, with which no addition carries. There is a
// PROFCC_FIND for each general register but rsp, which returns the base in it.
#define PROFCC_WORD_OFFSET "__profcc_word_offset"
#define PROFCC_FIND "__profcc_base_to_"
#define PROFCC_BASE_BIAS 0x10000000

/// Adds one to the thread's copy of the static counter whose address is in r11,
/// for code that should be short rather than fast. It changes r10 and r11.
#define PROFCC_COUNT "__profcc_add_one"

/// Says that an addition to a counter has carried.
#define PROFCC_WRAPPED "__profcc_wrapped"

/// Sets the flag whose address is in r11, first in the profile and then in
/// memory, where it only spares further calls.
#define PROFCC_COVER "__profcc_set_flag"

/// The same for a function without a red zone, at far less cost. The code has
/// only `call stub`, in five bytes, which the runtime takes out if it runs
/// often:
///
///     stub: pushq %r11
///           leaq flag(%rip), %r11
///           jmp PROFCC_COVER_ONCE
#define PROFCC_COVER_ONCE "__profcc_set_flag_once"
/// How many of those calls the runtime remembers: a power of two.
#define PROFCC_RECENT_CALLS 256

#endif
