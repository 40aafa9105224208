// What the compiler puts into each object file. A profile holds a copy of the
// modules section, so these structures are part of the file format.

#ifndef PROFCC_FORMAT_FILE_MODULE_H
#define PROFCC_FORMAT_FILE_MODULE_H

#include <cstdint>

// Sections. Their names are C identifiers, so that the linker defines
// __start_ and __stop_ symbols and ASan does not pad their contents.

/// One ModuleHeader and its payload per object file, end to end.
#define PROFCC_MODULES_SECTION "__profcc_modules"
/// The static counters of the modules whose counters are 8 bytes wide.
#define PROFCC_COUNTERS_SECTION "__profcc_counters"
/// The flags of the modules whose counters are 1 byte wide.
#define PROFCC_FLAGS_SECTION "__profcc_flags"

namespace profcc {

/// Heads the description of one object file, in the object and in the profile.
/// It is aligned to 8 bytes, and a linker may put zeros between two modules.
struct ModuleHeader {
  static constexpr std::uint32_t ExpectedMagic = 0x6d636670; // "pfcm"
  static constexpr std::uint16_t CurrentVersion = 2;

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
