#include "reader/sampler/AddressSpace.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <unistd.h>

using namespace llvm;

namespace profcc {
namespace {

constexpr StringLiteral DeletedMark = " (deleted)";

/// As in "7f00-7f80 r-xp 00026000 fe:00 1234   /usr/lib/libc.so.6".
MemoryMapping parseMapping(StringRef Line) {
  auto NextField = [&](const char *End) {
    StringRef Field;
    std::tie(Field, Line) = Line.split(End);
    return Field;
  };
  MemoryMapping Result;
  to_integer(NextField("-"), Result.Start, 16);
  to_integer(NextField(" "), Result.End, 16);
  StringRef Rights = NextField(" ");
  Result.IsCode = Rights.contains('x');
  Result.IsShared = Rights.contains('s');
  to_integer(NextField(" "), Result.Offset, 16);
  NextField(" ");
  NextField(" ");
  Result.IsDeleted = Line.consume_back(DeletedMark);
  Result.Path = Line.ltrim(' ');
  return Result;
}

bool isProgram(pid_t Thread, const MemoryMapping &Deleted) {
  std::string Wanted = Deleted.Path + DeletedMark.str();
  std::string Found(Wanted.size(), 0);
  return readlink(procPath(Thread, "exe").c_str(), Found.data(), Found.size()) >
             0 &&
         Found == Wanted;
}

auto codeOf(ArrayRef<MemoryMapping> Mappings) {
  return make_filter_range(
      Mappings, [](const MemoryMapping &Each) { return Each.IsCode; });
}

} // namespace

std::vector<MemoryMapping> readMappings(pid_t Thread) {
  std::vector<MemoryMapping> Mappings;
  std::string Text = ProcFile(procPath(Thread, "maps")).text();
  for (StringRef Line : split(Text, '\n'))
    if (!Line.empty())
      Mappings.push_back(parseMapping(Line));
  return Mappings;
}

ProcFile openMapped(pid_t Thread, const MemoryMapping &Mapped) {
  if (!Mapped.IsDeleted) {
    // The path is from our root if it can be, as it can after a chroot.
    ProcFile File(procPath(Thread, "root" + Mapped.Path));
    return File ? std::move(File) : ProcFile(Mapped.Path);
  }
  if (isProgram(Thread, Mapped))
    return ProcFile(procPath(Thread, "exe"));
  // Only root may open these.
  return ProcFile(procPath(Thread, "map_files/" +
                                       utohexstr(Mapped.Start, true) + "-" +
                                       utohexstr(Mapped.End, true)));
}

AddressSpace::AddressSpace(pid_t Thread, ArrayRef<MemoryMapping> Mappings)
    : Memory(procPath(Thread, "mem")) {
  for (const MemoryMapping &Each : codeOf(Mappings)) {
    Code.push_back(Each);
    // An image starts with the first of the neighbouring mappings of its file.
    const MemoryMapping *First = &Each;
    bool IsFile = StringRef(Each.Path).starts_with("/");
    for (const MemoryMapping *At = First;
         IsFile && At-- != Mappings.begin() &&
         (At->Path == Each.Path || At->Path.empty()) && !At->IsShared;)
      if (!At->Path.empty() && At->Offset == 0)
        First = At;
    if (!Regions.empty() && Regions.back().Start == First->Start) {
      Regions.back().End = Each.End;
      continue;
    }
    std::shared_ptr<CodeImage> Image;
    if (Each.Path == "[vdso]")
      Image = CodeImage::ofKernel();
    else if (IsFile && First->Offset == 0)
      Image = CodeImage::open(openMapped(Thread, Each), Each.Path);
    Regions.push_back({First->Start, Each.End, std::move(Image)});
  }
}

bool AddressSpace::fits(ArrayRef<MemoryMapping> Mappings) const {
  // After an exec, the descriptor reads nothing.
  char Byte = 0;
  return equal(Code, codeOf(Mappings)) && !Code.empty() &&
         (!Memory || Memory.readAt(Code.front().Start, &Byte, 1) == 1);
}

std::optional<CodePlace> AddressSpace::placeOf(std::uint64_t Address) const {
  auto Found = std::ranges::upper_bound(Regions, Address, {}, &Region::End);
  if (Found == Regions.end() || Address < Found->Start)
    return std::nullopt;
  if (!Found->Image)
    return CodePlace();
  return CodePlace{Found->Image.get(),
                   Address - Found->Start + Found->Image->firstAddress()};
}

} // namespace profcc
