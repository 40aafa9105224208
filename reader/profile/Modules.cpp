#include "reader/profile/Modules.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace profcc {
namespace {

Expected<FoundModule> readModule(ArrayRef<std::uint8_t> Section,
                                 std::uint64_t Position) {
  ArrayRef<std::uint8_t> Rest = Section.drop_front(Position);
  ModuleHeader Header;
  if (Rest.size() < sizeof Header)
    return createStringError("its header is cut short");
  std::memcpy(&Header, Rest.data(), sizeof Header);
  if (Header.Magic != ModuleHeader::ExpectedMagic)
    return createStringError("its magic number is wrong");
  if (Header.Version == 0 || Header.Version > ModuleHeader::CurrentVersion)
    return createStringError(
        "its description has version %u, and this profcc reads 1 to %u",
        Header.Version, ModuleHeader::CurrentVersion);
  if (Header.CounterWidth != 1 && Header.CounterWidth != 8)
    return createStringError("its counters are %u bytes wide, not 1 or 8",
                             Header.CounterWidth);
  Rest = Rest.drop_front(sizeof Header);
  if (Header.PayloadSize > Rest.size())
    return createStringError(
        "its description of %u bytes runs past the %zu that remain",
        Header.PayloadSize, Rest.size());
  ArrayRef<std::uint8_t> Payload = Rest.take_front(Header.PayloadSize);
  if (xxh3_64bits(Payload) != Header.Hash)
    return createStringError("its description does not match its hash");
  return FoundModule{Header, Position, Payload};
}

} // namespace

Expected<std::vector<FoundModule>> findModules(ArrayRef<std::uint8_t> Section) {
  constexpr std::size_t Step = alignof(ModuleHeader);
  std::vector<FoundModule> Modules;
  for (std::uint64_t At = 0; At < Section.size();) {
    if (Section.size() - At >= Step &&
        support::endian::read64le(&Section[At]) == 0) {
      At += Step;
      continue;
    }
    Expected<FoundModule> Module = readModule(Section, At);
    if (!Module)
      return createStringError("module " + Twine(Modules.size()) + ": " +
                               toString(Module.takeError()));
    At += Module->Header.totalSize();
    Modules.push_back(*Module);
  }
  return Modules;
}

} // namespace profcc
