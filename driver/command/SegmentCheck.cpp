#include "driver/command/SegmentCheck.h"

#include "runtime/interface/x86_64/SegmentWrites.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace profcc {
namespace {

struct SearchedImage {
  bool CountsWithSegment = false, SetsSegment = false;
  std::vector<std::string> Needed, Folders;
};

void addRunPath(StringRef List, StringRef Image,
                std::vector<std::string> &Folders) {
  StringRef Origin = Image.contains('/') ? sys::path::parent_path(Image) : ".";
  for (StringRef Folder : split(List, ':'))
    Folders.push_back(Folder.consume_front("$ORIGIN") ||
                              Folder.consume_front("${ORIGIN}")
                          ? (Origin + Folder).str()
                          : Folder.str());
}

/// Nothing unless Path is a program or a library for x86-64.
std::optional<SearchedImage> searchImage(StringRef Path) {
  if (!sys::fs::is_regular_file(Path))
    return std::nullopt;
  auto Bytes = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                     /*RequiresNullTerminator=*/false);
  if (!Bytes)
    return std::nullopt;
  StringRef Whole = (*Bytes)->getBuffer();
  auto File = expectedToOptional(object::ELF64LEFile::create(Whole));
  if (!File || !File->getHeader().checkMagic() ||
      File->getHeader().e_machine != ELF::EM_X86_64)
    return std::nullopt;
  auto Sections = expectedToOptional(File->sections());
  if (!Sections)
    return std::nullopt;

  SearchedImage Found;
  for (const auto &Section : *Sections) {
    if (Section.sh_flags & ELF::SHF_EXECINSTR) {
      StringRef Code = Whole.substr(Section.sh_offset, Section.sh_size);
      x86_64::SegmentWrites Writes(Code.data(), Code.size());
      Found.CountsWithSegment |= Writes.ByRuntime;
      Found.SetsSegment |= Writes.ByOthers;
    }
    if (Section.sh_type != ELF::SHT_DYNAMIC)
      continue;
    auto Names = expectedToOptional(File->getLinkAsStrtab(Section));
    auto Entries = expectedToOptional(File->dynamicEntries());
    if (!Names || !Entries)
      continue;
    for (const auto &Entry : *Entries) {
      auto Text = [&] {
        return Names->substr(Entry.getVal()).split('\0').first;
      };
      if (Entry.getTag() == ELF::DT_NEEDED)
        Found.Needed.emplace_back(Text());
      if (Entry.getTag() == ELF::DT_RUNPATH || Entry.getTag() == ELF::DT_RPATH)
        addRunPath(Text(), Path, Found.Folders);
    }
  }
  return Found;
}

/// Where the linker may have found shared libraries.
std::vector<std::string> linkedFolders(ArrayRef<const char *> Arguments) {
  std::vector<std::string> Folders;
  for (StringRef Argument : Arguments) {
    if (!Argument.consume_front("-L"))
      Argument.consume_front("-rpath-link=");
    if (sys::fs::is_directory(Argument))
      Folders.emplace_back(Argument);
    else if (Argument.contains(".so"))
      addRunPath("$ORIGIN", Argument, Folders);
  }
  return Folders;
}

/// The path of the first library that sets %gs, among those that the program
/// needs and those that they need.
std::optional<std::string> findSettingLibrary(SearchedImage All) {
  StringSet<> Seen;
  for (std::size_t Next = 0; Next < All.Needed.size(); ++Next) {
    std::string Name = All.Needed[Next];
    if (!Seen.insert(Name).second)
      continue;
    for (const std::string &Folder : All.Folders) {
      SmallString<128> Path(StringRef(Name).contains('/') ? "" : Folder);
      sys::path::append(Path, Name);
      std::optional<SearchedImage> Library = searchImage(Path);
      if (!Library)
        continue;
      if (Library->SetsSegment)
        return Path.str().str();
      append_range(All.Needed, Library->Needed);
      append_range(All.Folders, Library->Folders);
      break;
    }
  }
  return std::nullopt;
}

} // namespace

Error checkSegment(StringRef Program, ArrayRef<const char *> LinkerArguments) {
  std::optional<SearchedImage> Linked = searchImage(Program);
  if (!Linked || !Linked->CountsWithSegment)
    return Error::success();
  append_range(Linked->Folders, linkedFolders(LinkerArguments));
  std::optional<std::string> Culprit = Linked->SetsSegment
                                           ? "code in " + Program.str()
                                           : findSettingLibrary(*Linked);
  if (!Culprit)
    return Error::success();
  return joinErrors(createStringError(*Culprit + PROFCC_SEGMENT_CONFLICT),
                    errorCodeToError(sys::fs::remove(Program)));
}

} // namespace profcc
