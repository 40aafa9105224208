#include "format/description/Platform.h"

#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace profcc {

std::string Platform::name() const {
  auto NameOf = [](auto Value, ArrayRef<const char *> Names) -> std::string {
    auto Index = static_cast<std::size_t>(Value);
    return Index < Names.size() ? Names[Index] : "unknown";
  };
  return NameOf(Runs, {"x86_64", "aarch64"}) + "-linux-" +
         NameOf(Library, {"gnu", "musl"});
}

void describePlatform(ModuleDescription &Module, const Triple &Target) {
  Processor Runs = Target.isAArch64() ? Processor::AArch64 : Processor::X86_64;
  CLibrary Library = Target.isMusl() ? CLibrary::Musl : CLibrary::Gnu;
  Module.Parts[PartKind::Platform] = {static_cast<std::uint8_t>(Runs),
                                      static_cast<std::uint8_t>(Library)};
}

Platform platformOf(const ModuleDescription &Module) {
  auto Part = Module.Parts.find(PartKind::Platform);
  if (Part == Module.Parts.end() || Part->second.size() < 2)
    return {};
  return {Processor{Part->second[0]}, CLibrary{Part->second[1]}};
}

} // namespace profcc
