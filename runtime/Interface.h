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

#include <cstdint>

// Sections. Their names are C identifiers, so that the linker defines
// __start_ and __stop_ symbols and ASan does not pad their contents.

/// One ModuleHeader and its payload per object file, end to end.
#define PROFCC_MODULES_SECTION "__profcc_modules"
/// The static counters of the modules whose counters are 8 bytes wide.
#define PROFCC_COUNTERS_SECTION "__profcc_counters"
/// The flags of the modules whose counters are 1 byte wide.
#define PROFCC_FLAGS_SECTION "__profcc_flags"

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

namespace profcc {

/// Heads the description of one object file, in the object and in the profile.
/// It is aligned to 8 bytes, and a linker may put zeros between two modules.
struct ModuleHeader {
  static constexpr std::uint32_t ExpectedMagic = 0x6d636670; // "pfcm"
  static constexpr std::uint16_t CurrentVersion = 1;

  std::uint32_t Magic;
  std::uint16_t Version;      ///< Of the payload's encoding.
  std::uint16_t CounterWidth; ///< In bytes: 8 for counts, 1 for flags.
  std::uint32_t CounterCount;
  std::uint32_t PayloadSize;   ///< The payload follows, padded to 8 bytes.
  std::int64_t CountersOffset; ///< From this header to the static counters.
  std::uint64_t Hash;          ///< xxh3_64bits of the payload.

  std::uint64_t totalSize() const {
    return sizeof(ModuleHeader) + (std::uint64_t{PayloadSize} + 7) / 8 * 8;
  }
};
static_assert(sizeof(ModuleHeader) == 32);

} // namespace profcc

#endif
