// The records of a profile that only profread writes and reads. Programs skip
// them. docs/format.md specifies them.

#ifndef PROFCC_FORMAT_FILE_READERRECORDS_H
#define PROFCC_FORMAT_FILE_READERRECORDS_H

#include "format/file/Layout.h"

namespace profcc::layout {

constexpr std::uint64_t MaxReaderRecordSize = std::uint64_t{1} << 31;

/// What a merged build has that ledgers and banks cannot hold, such as more
/// targets of indirect calls than fit in one bank. The encoded rest follows.
/// The key is keyOfText of the build and the rest.
struct SupplementRecord {
  static constexpr RecordKind Kind{32};

  RecordHeader Header;
  std::uint64_t Build;
};

/// The counts at the time of a reset, which readers subtract. It is on no
/// chain: the file's header refers to it. The encoded counts follow, and then
/// room to spare. The key is their xxh3_64bits.
///
/// Header.Next refers to the baseline before it, which is no longer read. The
/// next reset overwrites that one, so two records serve any number of resets.
struct BaselineRecord {
  static constexpr RecordKind Kind{33};

  RecordHeader Header;
  std::uint64_t Length; ///< Of the encoded counts.
};

/// The samples of the build whose key it has. Their encoding follows, and then
/// room to spare. docs/format-samples.md specifies it.
struct SamplesRecord {
  static constexpr RecordKind Kind{34};

  RecordHeader Header;
  /// Of a build's records, only that of the highest generation is read.
  std::uint64_t Generation;
  std::uint64_t SampledRuns; ///< Of the processes that the build has started.
  std::uint64_t Length;      ///< Of the encoded samples.
  std::uint64_t Hash;        ///< Their xxh3_64bits.
  std::uint64_t Check;

  std::uint64_t check() const {
    Hasher Sum;
    Sum.add(Header.Key).add(Generation).add(SampledRuns);
    return Sum.add(Length).add(Hash).value();
  }
};

} // namespace profcc::layout

#endif
