// Reads the files of /proc, and tells the time.

#ifndef PROFCC_READER_SAMPLER_PROCFILE_H
#define PROFCC_READER_SAMPLER_PROCFILE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"

#include <cstdint>
#include <ctime>
#include <string>
#include <sys/types.h>
#include <utility>
#include <vector>

namespace profcc {

using Nanoseconds = std::int64_t;
constexpr Nanoseconds Microsecond = 1000;
constexpr Nanoseconds Millisecond = 1000 * Microsecond;
constexpr Nanoseconds Second = 1000 * Millisecond;

Nanoseconds readClock(clockid_t Clock = CLOCK_MONOTONIC);

/// An open file. One of /proc goes on naming the same thread, even if its id is
/// used again. Reading one that could not be opened gives nothing.
class ProcFile {
public:
  ProcFile() = default;
  explicit ProcFile(int Descriptor) : Descriptor(Descriptor) {}
  explicit ProcFile(const llvm::Twine &Path);
  ProcFile(ProcFile &&Other) { *this = std::move(Other); }
  ProcFile &operator=(ProcFile &&Other) {
    std::swap(Descriptor, Other.Descriptor);
    return *this;
  }
  ~ProcFile();

  explicit operator bool() const { return Descriptor >= 0; }
  int descriptor() const { return Descriptor; }

  /// Returns the number of bytes that were read.
  std::size_t readAt(std::uint64_t Offset, void *Into, std::size_t Size) const;
  /// The text of a file that has one short line, with one system call.
  std::string line() const;
  std::string text() const;

private:
  int Descriptor = -1;
};

/// "/proc/PID/" or "/proc/PID/task/TID/", then Name.
std::string procPath(pid_t Process, const llvm::Twine &Name);
std::string procPath(pid_t Process, pid_t Thread, const llvm::Twine &Name);

/// The words of Text as integers, decimal or with 0x, up to one that is none.
std::vector<std::int64_t> numbersIn(llvm::StringRef Text);
/// The entries of a folder whose names are numbers.
std::vector<pid_t> idsIn(const llvm::Twine &Folder);

} // namespace profcc

#endif
