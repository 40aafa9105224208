#include "reader/objects/ObjectModules.h"

#include "reader/objects/LtoObject.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace profcc {
namespace {

using Visitor = function_ref<void(const FoundModule &)>;

Error visitSection(StringRef Contents, Visitor Visit) {
  Expected<std::vector<FoundModule>> Modules =
      findModules(arrayRefFromStringRef(Contents));
  if (!Modules)
    return Modules.takeError();
  for (const FoundModule &Module : *Modules)
    Visit(Module);
  return Error::success();
}

Error visitElf(MemoryBufferRef Bytes, Visitor Visit) {
  auto File = object::ObjectFile::createObjectFile(Bytes);
  if (!File)
    return File.takeError();
  for (const object::SectionRef &Section : (*File)->sections()) {
    StringRef Name, Contents;
    if (Error Failure = Section.getName().moveInto(Name))
      return Failure;
    if (Name != PROFCC_MODULES_SECTION)
      continue;
    if (Error Failure = Section.getContents().moveInto(Contents))
      return Failure;
    if (Error Failure = visitSection(Contents, Visit))
      return Failure;
  }
  return Error::success();
}

Error visitObject(MemoryBufferRef Bytes, Visitor Visit) {
  switch (identify_magic(Bytes.getBuffer())) {
  case file_magic::elf_relocatable:
  case file_magic::elf_executable:
  case file_magic::elf_shared_object:
    return visitElf(Bytes, Visit);
  case file_magic::bitcode: {
    Expected<std::string> Section = readModulesSection(Bytes);
    return Section ? visitSection(*Section, Visit) : Section.takeError();
  }
  default:
    return Error::success();
  }
}

Error visitArchive(MemoryBufferRef Bytes, Visitor Visit) {
  auto Archive = object::Archive::create(Bytes);
  if (!Archive)
    return Archive.takeError();
  Error Damage = Error::success();
  for (const object::Archive::Child &Member : (*Archive)->children(Damage)) {
    Expected<MemoryBufferRef> Its = Member.getMemoryBufferRef();
    if (Error Failure = Its ? visitObject(*Its, Visit) : Its.takeError())
      return joinErrors(std::move(Failure), std::move(Damage));
  }
  return Damage;
}

Error visitFile(const std::string &Path, Visitor Visit) {
  if (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path))
    return createStringError("not a regular file");
  auto File = errorOrToExpected(MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false));
  if (!File)
    return File.takeError();
  return identify_magic((*File)->getBuffer()) == file_magic::archive
             ? visitArchive(**File, Visit)
             : visitObject(**File, Visit);
}

} // namespace

Error forEachModule(const std::string &Path, Visitor Visit) {
  if (Error Failure = visitFile(Path, Visit))
    return createStringError(Path + ": " + toString(std::move(Failure)));
  return Error::success();
}

Expected<std::vector<std::uint64_t>> readModuleHashes(const std::string &Path) {
  std::vector<std::uint64_t> Hashes;
  if (Error Failure = forEachModule(Path, [&](const FoundModule &Module) {
        Hashes.push_back(Module.Header.Hash);
      }))
    return Failure;
  if (Hashes.empty())
    return createStringError(
        Path + ": is neither a profile nor a program built with profcc");
  return Hashes;
}

} // namespace profcc
