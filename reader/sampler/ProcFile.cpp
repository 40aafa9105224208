#include "reader/sampler/ProcFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <fcntl.h>
#include <unistd.h>

using namespace llvm;

namespace profcc {

Nanoseconds readClock(clockid_t Clock) {
  timespec Time{};
  clock_gettime(Clock, &Time);
  return Time.tv_sec * Second + Time.tv_nsec;
}

ProcFile::ProcFile(const Twine &Path)
    : Descriptor(open(Path.str().c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {}

ProcFile::~ProcFile() {
  if (Descriptor >= 0)
    close(Descriptor);
}

std::size_t ProcFile::readAt(std::uint64_t Offset, void *Into,
                             std::size_t Size) const {
  return std::max<ssize_t>(pread(Descriptor, Into, Size, Offset), 0);
}

std::string ProcFile::line() const {
  char Buffer[256];
  return {Buffer, readAt(0, Buffer, sizeof Buffer)};
}

std::string ProcFile::text() const {
  std::string Text;
  char Buffer[8192];
  while (std::size_t Size = readAt(Text.size(), Buffer, sizeof Buffer))
    Text.append(Buffer, Size);
  return Text;
}

std::string procPath(pid_t Process, const Twine &Name) {
  return ("/proc/" + Twine(Process) + "/" + Name).str();
}

std::string procPath(pid_t Process, pid_t Thread, const Twine &Name) {
  return procPath(Process, "task/" + Twine(Thread) + "/" + Name);
}

std::vector<std::int64_t> numbersIn(StringRef Text) {
  std::vector<std::int64_t> Numbers;
  for (;;) {
    Text = Text.ltrim();
    bool IsNegative = Text.consume_front("-");
    std::uint64_t Number = 0;
    if (Text.consumeInteger(0, Number))
      return Numbers;
    Numbers.push_back(IsNegative ? -Number : Number);
  }
}

std::vector<pid_t> idsIn(const Twine &Folder) {
  std::vector<pid_t> Ids;
  std::error_code Cause;
  for (sys::fs::directory_iterator At(Folder, Cause), End; At != End && !Cause;
       At.increment(Cause))
    if (pid_t Id = 0; to_integer(sys::path::filename(At->path()), Id, 10))
      Ids.push_back(Id);
  return Ids;
}

} // namespace profcc
