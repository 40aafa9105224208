// A *share* is the part of a build's counts that one label or one MPI rank
// made. The banks hold those counts too, so totals never depend on shares.
//
// A test touches few of a program's counters, so a share lists only those that
// are not zero. The counters 0, 0, 7, 0, 300 become the LEB128 numbers 2, 7, 1,
// 300: in turn, how many zeros to skip and a value. A build's flags are
// numbered after its counters.
//
// The runtime includes this file, so it uses no library.

#ifndef PROFCC_FORMAT_FILE_SHARES_H
#define PROFCC_FORMAT_FILE_SHARES_H

#include "format/file/Layout.h"

namespace profcc::layout {

enum class ShareKind : std::uint64_t { Label = 1, Rank = 2 };

/// The name follows, then the counts, and then room to spare. Shares of equal
/// build, kind and name add up.
struct ShareRecord {
  static constexpr RecordKind Kind = RecordKind::Share;
  /// Why the share of a label may not be exact.
  enum Doubt : std::uint64_t {
    /// It may hold another label's counts, or lack some of its own.
    Mixed = 1,
    /// A process that ended with this label did not reach exit.
    Unfinished = 2,
  };

  RecordHeader Header;
  std::uint64_t Build;
  ShareKind Of;
  std::uint64_t NameSize;
  std::uint64_t CountsSize;
  std::uint64_t Doubts;

  /// The key in a profile. In a live file any key will do.
  static std::uint64_t keyOf(std::uint64_t Build, ShareKind Of,
                             const char *Name, std::size_t NameSize) {
    Hasher Key;
    Key.add(Build).add(static_cast<std::uint64_t>(Of));
    return Key.add(Name, NameSize).value();
  }
};

/// In a live file whose label has changed: what a build's banks summed to at
/// the last change. Those counters follow. Its key is the build's.
struct LabelledRecord {
  static constexpr RecordKind Kind = RecordKind::Labelled;

  RecordHeader Header;
};

/// Goes through the counts of a share. It stops at the end of the bytes,
/// whatever they hold.
class ShareReader {
public:
  static constexpr std::uint64_t End = UINT64_MAX;

  ShareReader(const char *Bytes, std::size_t Size)
      : Next(Bytes), Last(Bytes + Size) {
    advance();
  }
  void advance() {
    Index = Next == Last ? End : Index + 1 + number();
    Value = number();
  }

  std::uint64_t Index = End; ///< Of the present counter, or End.
  std::uint64_t Value = 0;

private:
  std::uint64_t number() {
    std::uint64_t Result = 0;
    for (unsigned Shift = 0; Next != Last && Shift < 64; Shift += 7) {
      auto Byte = static_cast<unsigned char>(*Next++);
      Result |= std::uint64_t{Byte & 127U} << Shift;
      if (Byte < 128)
        break;
    }
    return Result;
  }

  const char *Next, *Last;
};

/// Encodes the counts of a share, in rising order, by Bytes.push_back.
template <typename Container> class ShareWriter {
public:
  explicit ShareWriter(Container &Bytes) : Bytes(Bytes) {}

  void add(std::uint64_t Index, std::uint64_t Value) {
    if (!Value)
      return;
    number(Index - Next);
    number(Value);
    Next = Index + 1;
  }

  /// Writes the sum of two shares, which saturates.
  void addSum(ShareReader A, ShareReader B) {
    while (A.Index != ShareReader::End || B.Index != ShareReader::End) {
      std::uint64_t Index = A.Index < B.Index ? A.Index : B.Index, Sum = 0;
      if (A.Index == Index) {
        Sum = A.Value;
        A.advance();
      }
      if (B.Index == Index) {
        Sum = saturatingSum(Sum, B.Value);
        B.advance();
      }
      add(Index, Sum);
    }
  }

private:
  void number(std::uint64_t N) {
    for (; N >= 128; N >>= 7)
      Bytes.push_back(static_cast<char>(N | 128));
    Bytes.push_back(static_cast<char>(N));
  }

  Container &Bytes;
  std::uint64_t Next = 0;
};

} // namespace profcc::layout

#endif
