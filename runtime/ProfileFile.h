// Finds, adds and maps the records of the profile.

#ifndef PROFCC_RUNTIME_PROFILEFILE_H
#define PROFCC_RUNTIME_PROFILEFILE_H

#include "runtime/Session.h"

#pragma GCC visibility push(hidden)
namespace profcc::runtime {

/// The profile, opened at first need and closed with this object, so that the
/// program never sees its descriptor. Nothing read from it is trusted.
///
/// The first failure is reported through Session::warn. From then on every
/// method returns 0, null or false, so callers need only check at the end.
class ProfileFile {
public:
  explicit ProfileFile(Session &Process) : Process(Process) {}
  ProfileFile(const ProfileFile &) = delete;
  ~ProfileFile();

  /// Creates the file or checks that it is a profile, and sets the session's
  /// Header and File.
  void attach();

  /// The offset of a record that has this kind and key, or 0.
  template <typename Record> std::uint64_t find(std::uint64_t Key) {
    return find(Record::Kind, Key, sizeof(Record));
  }

  /// Finds a record, or adds one that starts with Head and goes on with Tail.
  /// Head may stop short of a Record, whose rest is then zero.
  template <typename Record, typename Start>
  std::uint64_t findOrAdd(std::uint64_t Key, Start Head, Text Tail = {}) {
    if (std::uint64_t Found = find<Record>(Key))
      return Found;
    Head.Header = {Record::Kind, sizeof(Record) + Tail.Size, Key, 0};
    return add(Head.Header, sizeof Head, sizeof(Record), Tail);
  }

  /// Maps the fixed part of a record that find or findOrAdd returned. Nothing
  /// is ever unmapped.
  template <typename Record> Record *map(std::uint64_t Offset) {
    return reinterpret_cast<Record *>(
        Offset ? map(Offset, sizeof(Record), nullptr) : nullptr);
  }

  /// Maps the bank or flags record that Reference names, at Fixed if given. If
  /// Reference is 0, adds one and makes Reference name it.
  char *mapArea(std::uint64_t &Reference, const layout::RecordHeader &Wanted,
                char *Fixed = nullptr);

  /// Call this before something else is mapped over an area.
  void forgetWindowAt(const char *Area);

  /// A time later than any that the file has handed out.
  std::uint64_t tick();

  std::nullptr_t fail(const char *Cause);
  /// For work whose failure loses no counts, and so deserves no warning.
  void beQuiet() { IsQuiet = true; }

private:
  bool isUsable();
  bool open();
  FileIdentity openPath(int Flags);
  bool check(long Result);
  bool checkSignature(std::uint64_t FileSize);
  bool holds(std::uint64_t Offset, std::uint64_t Size);
  bool write(std::uint64_t Offset, Text Bytes);
  bool reserve(std::uint64_t Offset, std::uint64_t Size);
  bool grow(std::uint64_t Start, std::uint64_t End);
  bool appendZeros(std::uint64_t End);
  std::uint64_t take(std::uint64_t Size, std::uint64_t Alignment);
  std::uint64_t find(layout::RecordKind Kind, std::uint64_t Key,
                     std::size_t FixedSize);
  std::uint64_t add(layout::RecordHeader &Head, std::size_t HeadSize,
                    std::size_t FixedSize, Text Tail);
  char *map(std::uint64_t Offset, std::size_t Size, char *Fixed);
  char *mapAlone(std::uint64_t Offset, std::size_t Size, char *Fixed);

  Session &Process;
  int Descriptor = -1;
  bool Failed = false;
  bool IsQuiet = false;
};

} // namespace profcc::runtime
#pragma GCC visibility pop

#endif
