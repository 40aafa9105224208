#include "reader/cli/Image.h"

#include "runtime/Interface.h"

#include "llvm/Object/ObjectFile.h"

#include <cstring>

using namespace llvm;

namespace profcc {
namespace {

Error addHashes(StringRef Section, std::vector<std::uint64_t> &Hashes) {
  while (Section.size() >= sizeof(ModuleHeader)) {
    ModuleHeader Header{};
    std::memcpy(&Header, Section.data(), sizeof(Header));
    if (Header.Magic == 0) {
      Section = Section.drop_front(alignof(ModuleHeader));
      continue;
    }
    if (Header.Magic != ModuleHeader::ExpectedMagic ||
        Header.totalSize() > Section.size())
      return createStringError("its section " PROFCC_MODULES_SECTION
                               " is damaged");
    Hashes.push_back(Header.Hash);
    Section = Section.drop_front(Header.totalSize());
  }
  return Error::success();
}

Error addHashesOfFile(StringRef Path, std::vector<std::uint64_t> &Hashes) {
  auto File = object::ObjectFile::createObjectFile(Path);
  if (!File)
    return File.takeError();
  for (const object::SectionRef &Section : File->getBinary()->sections()) {
    StringRef Name, Contents;
    if (Error Failure = Section.getName().moveInto(Name))
      return Failure;
    if (Name != PROFCC_MODULES_SECTION)
      continue;
    if (Error Failure = Section.getContents().moveInto(Contents))
      return Failure;
    if (Error Failure = addHashes(Contents, Hashes))
      return Failure;
  }
  return Error::success();
}

} // namespace

Expected<std::vector<std::uint64_t>> readModuleHashes(const std::string &Path) {
  std::vector<std::uint64_t> Hashes;
  if (Error Failure = addHashesOfFile(Path, Hashes))
    return createStringError(Path + ": " + toString(std::move(Failure)));
  if (Hashes.empty())
    return createStringError(
        Path + ": is neither a profile nor a program built with profcc");
  return Hashes;
}

} // namespace profcc
