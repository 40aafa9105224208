// The processor and the C library that a module was compiled for.

#ifndef PROFCC_FORMAT_DESCRIPTION_PLATFORM_H
#define PROFCC_FORMAT_DESCRIPTION_PLATFORM_H

#include "format/description/Description.h"

#include <string>

namespace llvm {
class Triple;
} // namespace llvm

namespace profcc {

/// A later release may add values to these.
enum class Processor : std::uint8_t { X86_64, AArch64 };
enum class CLibrary : std::uint8_t { Gnu, Musl };

struct Platform {
  Processor Runs = Processor::X86_64;
  CLibrary Library = CLibrary::Gnu;

  /// As in "aarch64-linux-gnu".
  std::string name() const;
  auto operator<=>(const Platform &) const = default;
};

void describePlatform(ModuleDescription &Module, const llvm::Triple &Target);

/// A description that does not say is from a release that knew only the
/// default.
Platform platformOf(const ModuleDescription &Module);

} // namespace profcc

#endif
