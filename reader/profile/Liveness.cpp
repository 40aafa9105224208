#include "reader/profile/Liveness.h"

#include "llvm/Support/MemoryBuffer.h"

#include <cerrno>
#include <filesystem>
#include <optional>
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

} // namespace

bool isAlive(layout::Owner Who) {
  static const std::optional<std::uint32_t> Here = ownDomain();
  // Signal 0 is not sent; the kernel only looks the thread up.
  return Who.domain() == Here &&
         (syscall(SYS_tkill, Who.thread(), 0) == 0 || errno != ESRCH);
}

} // namespace profcc
