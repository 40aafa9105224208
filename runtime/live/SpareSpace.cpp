#include "runtime/live/SpareSpace.h"

#include "runtime/linux/LoadedImage.h"

#include <elf.h>

namespace profcc::runtime {
namespace {

constexpr std::uint64_t BanksForServers = 512, BanksForRoot = 32;

/// Functions by which a program takes away its own access to files.
bool confines(Text Function) {
  static constexpr char Names[][16] = {
      "setuid", "seteuid", "setreuid", "setresuid",    "setfsuid",
      "chroot", "unshare", "setns",    "seccomp_load", "capng_change_id"};
  for (const char *Name : Names)
    if (Function.Data[0] == Name[0] && Function == Name)
      return true;
  return false;
}

} // namespace

std::uint64_t SpareSpace::bytesFor(std::uint64_t BankSize) const {
  // The records that list banks take less than this for each.
  constexpr std::uint64_t Overhead = 64;
  return Banks * (layout::roundUp(BankSize, SizeOfPage) + Overhead);
}

SpareSpace chooseSpareSpace(const Launch &Start) {
  const char *Given = Start.variable("LLVMPROF_SPARE_BANKS=");
  if (Given && !Start.isPrivileged()) {
    std::uint64_t Banks = Text(Given).number();
    return {Banks < layout::MaxBanks ? Banks : layout::MaxBanks};
  }
  bool IsRoot = Start.isPrivileged() || Start.auxiliary(AT_EUID) == 0;
  // Nothing shows what a static program calls.
  if (isStaticProgram(Start) ? IsRoot : programImports(Start, confines))
    return {BanksForServers};
  return {IsRoot ? BanksForRoot : 0};
}

} // namespace profcc::runtime
