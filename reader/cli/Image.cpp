#include "reader/cli/Image.h"

#include "reader/profile/Modules.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ObjectFile.h"

using namespace llvm;

namespace profcc {
namespace {

Error addHashes(StringRef Path, std::vector<std::uint64_t> &Hashes) {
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
    Expected<std::vector<FoundModule>> Modules =
        findModules(arrayRefFromStringRef(Contents));
    if (!Modules)
      return Modules.takeError();
    for (const FoundModule &Module : *Modules)
      Hashes.push_back(Module.Header.Hash);
  }
  return Error::success();
}

} // namespace

Expected<std::vector<std::uint64_t>> readModuleHashes(const std::string &Path) {
  std::vector<std::uint64_t> Hashes;
  if (Error Failure = addHashes(Path, Hashes))
    return createStringError(Path + ": " + toString(std::move(Failure)));
  if (Hashes.empty())
    return createStringError(
        Path + ": is neither a profile nor a program built with profcc");
  return Hashes;
}

} // namespace profcc
