#include "reader/profile/Liveness.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/MemoryBuffer.h"

#include <cerrno>
#include <filesystem>
#include <sys/syscall.h>
#include <unistd.h>

namespace profcc {
namespace {

std::optional<std::uint32_t> ownDomain() {
  auto BootId =
      llvm::MemoryBuffer::getFileAsStream("/proc/sys/kernel/random/boot_id");
  std::error_code Failure;
  std::string Namespace =
      std::filesystem::read_symlink("/proc/self/ns/pid", Failure);
  if (!BootId || Failure)
    return std::nullopt;
  return layout::domainOf((*BootId)->getBufferStart(),
                          (*BootId)->getBufferSize(), Namespace.data(),
                          Namespace.size());
}

bool isHere(layout::Owner Who) {
  static const std::optional<std::uint32_t> Here = ownDomain();
  return Who.domain() == Here;
}

} // namespace

bool isUnseen(layout::Owner Who) { return Who.domain() != 0 && !isHere(Who); }

std::optional<LiveThread> findLive(layout::Owner Who) {
  // Signal 0 is not sent; the kernel only looks the thread up.
  if (!isHere(Who) ||
      (syscall(SYS_tkill, Who.thread(), 0) != 0 && errno == ESRCH))
    return std::nullopt;
  // Other users' threads may be hidden in /proc.
  LiveThread Found{Who.thread(), ""};
  if (auto Status = llvm::MemoryBuffer::getFileAsStream(
          "/proc/" + llvm::Twine(Who.thread()) + "/status")) {
    llvm::StringRef Text = (*Status)->getBuffer();
    // A zombie has ended, and only waits for its parent to notice.
    if (Text.contains("\nState:\tZ"))
      return std::nullopt;
    Text.split("\nTgid:\t").second.consumeInteger(10, Found.Process);
    Found.Name = Text.split("Name:\t").second.split('\n').first;
  }
  return Found;
}

} // namespace profcc
