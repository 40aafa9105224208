// How the target of an indirect call is recognised and counted.
//
// An address means nothing to another run, or even to this one after dlclose.
// So under --prof-detail the word in front of each function is its *label*,
// which holds a hash of its name, file and shape. Before an indirect call, the
// caller reads the word in front of the target, makes a key of that and the
// number of the call site, and adds one under the key in its module's keyed
// table (see KeyedCounters.h). The table is part of the bank, so only one
// thread writes to it.
//
//           63                 22 21            2 1  0
//   label  |   function's hash   |   LabelSignature   |
//   key    |   function's hash   |      site     | 01 |
//
// The runtime includes this file, so it uses no library.

#ifndef PROFCC_FORMAT_FILE_TARGETKEYS_H
#define PROFCC_FORMAT_FILE_TARGETKEYS_H

#include <cstdint>

/// `void (KeyedCount *Table, uint64_t Pairs, uint64_t First, uint64_t Key)`:
/// adds one under Key, which is not in pair First, where the search starts. The
/// counter in front of the table says how many pairs are in use. It changes no
/// register.
#define PROFCC_COUNT_TARGET "__profcc_count_target"

namespace profcc::targets {

constexpr unsigned HashShift = 22;
constexpr unsigned HashBits = 64 - HashShift;
constexpr std::uint64_t BelowHash = (1 << HashShift) - 1;
/// Tells a label from whatever precedes a function that has none.
constexpr std::uint64_t LabelSignature = 0x2d7a96;
constexpr std::uint32_t MaxSites = 1 << 20;

constexpr std::uint64_t labelOf(std::uint64_t Hash) {
  return Hash << HashShift | LabelSignature;
}
constexpr std::uint64_t keyOf(std::uint64_t Hash, std::uint32_t Site) {
  return Hash << HashShift | Site << 2 | 1;
}
constexpr std::uint64_t hashIn(std::uint64_t Key) { return Key >> HashShift; }
constexpr std::uint32_t siteIn(std::uint64_t Key) {
  return (Key & BelowHash) >> 2;
}
/// The runtime adds the counters of a thread that had no bank to a bank, word
/// by word. This is false for the sum of two keys.
constexpr bool isKey(std::uint64_t Word) { return (Word & 3) == 1; }

/// Ends the payload of a module that has a keyed table. It tells the runtime,
/// which cannot unpack a description, where the table is.
struct PayloadTail {
  static constexpr std::uint64_t ExpectedMagic = 0x656c62617489ffff;

  std::uint32_t FirstCounter = 0, Pairs = 0;
  std::uint64_t Magic = ExpectedMagic;
};

/// A table takes no more keys than this, so that a search soon meets an empty
/// pair.
constexpr std::uint64_t capacityOf(std::uint64_t Pairs) {
  return Pairs / 4 * 3;
}

} // namespace profcc::targets

#endif
