#include "reader/sampler/CodeImage.h"

#include "format/file/Layout.h"
#include "reader/profile/Modules.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/Symbolize/SymbolizableModule.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <elf.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;
using ElfImage = object::ELF64LEObjectFile;

namespace profcc {
namespace {

struct FunctionSymbol {
  std::uint64_t Start, Size;
  StringRef Name;

  /// Of the names of one function, such as `__libc_read` and `read`, the one
  /// that programs use comes last.
  auto order() const {
    return std::tuple(Start, ~Name.find_first_not_of('_'), ~Name.size(), Name);
  }
};

template <typename Range>
void addFunctions(Range Symbols, std::vector<FunctionSymbol> &To) {
  for (object::ELFSymbolRef Symbol : Symbols)
    if (Symbol.getELFType() == STT_FUNC && Symbol.getSize() != 0)
      To.push_back(
          {expectedToOptional(Symbol.getAddress()).value_or(0),
           Symbol.getSize(),
           expectedToOptional(Symbol.getName()).value_or("").split('@').first});
}

/// The key that the runtime computes when the image is loaded.
std::uint64_t buildKeyOf(const ElfImage &Elf) {
  layout::BuildRecord Record{};
  std::uint64_t Modules = 0, Counters = 0, Flags = 0;
  StringRef Descriptions;
  for (const object::SectionRef &Section : Elf.sections()) {
    StringRef Name = expectedToOptional(Section.getName()).value_or("");
    if (Name == PROFCC_MODULES_SECTION) {
      Modules = Section.getAddress();
      Descriptions = expectedToOptional(Section.getContents()).value_or("");
    } else if (Name == PROFCC_COUNTERS_SECTION) {
      Counters = Section.getAddress();
      Record.CountersSize = Section.getSize();
    } else if (Name == PROFCC_FLAGS_SECTION) {
      Flags = Section.getAddress();
      Record.FlagsSize = Section.getSize();
    }
  }
  auto Found =
      expectedToOptional(findModules(arrayRefFromStringRef(Descriptions)));
  if (!Found || Found->empty())
    return 0;
  Record.CountersStart = Counters - Modules;
  Record.FlagsStart = Flags - Modules;
  if (StringRef Id = toStringRef(object::getBuildID(&Elf)); !Id.empty())
    Record.LinkerId = layout::Hasher().add(Id.data(), Id.size()).value();
  layout::BuildHasher Key(Record);
  for (const FoundModule &Module : *Found)
    Key.add(Module.Header, Record.offsetOf(Module.Header, Module.Position));
  return Key.value();
}

symbolize::LLVMSymbolizer::Options linkageNamesOnly() {
  symbolize::LLVMSymbolizer::Options Wanted;
  Wanted.Demangle = Wanted.UseSymbolTable = false;
  return Wanted;
}

} // namespace

struct CodeImage::Parts {
  static std::unique_ptr<Parts> of(std::unique_ptr<MemoryBuffer> Bytes,
                                   StringRef Path);
  StringRef symbolAt(std::uint64_t Address);
  std::vector<SampledFrame> linesAt(std::uint64_t Address);

  std::string Path;
  std::unique_ptr<MemoryBuffer> Bytes;
  ElfImage Elf;
  ProcFile File{};

  // These are filled as they are needed.
  std::map<std::uint64_t, std::vector<SampledFrame>> Frames{};
  std::optional<std::vector<FunctionSymbol>> Symbols{};
  object::OwningBinary<object::ObjectFile> DebugFile{};
  std::optional<symbolize::LLVMSymbolizer> Lines{};
  std::string LinesPath{};
};

std::unique_ptr<CodeImage::Parts>
CodeImage::Parts::of(std::unique_ptr<MemoryBuffer> Bytes, StringRef Path) {
  if (object::getElfArchType(Bytes->getBuffer()).first != ELFCLASS64)
    return nullptr;
  std::optional<ElfImage> Elf = expectedToOptional(ElfImage::create(*Bytes));
  if (!Elf)
    return nullptr;
  return std::unique_ptr<Parts>(
      new Parts{Path.str(), std::move(Bytes), std::move(*Elf)});
}

StringRef CodeImage::Parts::symbolAt(std::uint64_t Address) {
  if (!Symbols) {
    addFunctions(Elf.symbols(), Symbols.emplace());
    addFunctions(Elf.getDynamicSymbolIterators(), *Symbols);
    // A distribution keeps the names of a library's inner functions apart.
    if (object::BuildIDRef Id = object::getBuildID(&Elf); !Id.empty())
      if (std::optional Found = object::BuildIDFetcher({}).fetch(Id))
        if (auto Opened = expectedToOptional(
                object::ObjectFile::createObjectFile(*Found)))
          DebugFile = std::move(*Opened);
    if (auto *Debug = dyn_cast_or_null<ElfImage>(DebugFile.getBinary()))
      addFunctions(Debug->symbols(), *Symbols);
    std::ranges::sort(*Symbols, {}, &FunctionSymbol::order);
  }
  auto After =
      std::ranges::upper_bound(*Symbols, Address, {}, &FunctionSymbol::Start);
  if (After == Symbols->begin() || Address - After[-1].Start >= After[-1].Size)
    return "";
  return After[-1].Name;
}

std::vector<SampledFrame> CodeImage::Parts::linesAt(std::uint64_t Address) {
  if (!Lines) {
    Lines.emplace(linkageNamesOnly());
    // A separate file of debug information is sought beside the real path.
    LinesPath = procPath(getpid(), "fd/" + Twine(File.descriptor()));
    if (sys::fs::equivalent(LinesPath, Path))
      LinesPath = Path;
  }
  std::vector<SampledFrame> Found;
  DIInliningInfo Chain =
      expectedToOptional(
          Lines->symbolizeInlinedCode(
              LinesPath, {Address, object::SectionedAddress::UndefSection}))
          .value_or(DIInliningInfo());
  for (unsigned Index = Chain.getNumberOfFrames(); Index-- > 0;) {
    const DILineInfo &Each = Chain.getFrame(Index);
    if (Each.FunctionName == DILineInfo::BadString)
      continue;
    SmallString<128> Source(
        Each.FileName == DILineInfo::BadString ? "" : Each.FileName);
    sys::path::remove_dots(Source, /*remove_dot_dot=*/true);
    Found.push_back({.Function = Each.FunctionName,
                     .File = std::string(Source),
                     .Line = Each.Line,
                     .IsInlined = !Found.empty(),
                     .HasLineTable = true});
  }
  return Found;
}

CodeImage::CodeImage(std::unique_ptr<Parts> Opened)
    : Self(std::move(Opened)), Build(buildKeyOf(Self->Elf)) {
  if (auto Segments =
          expectedToOptional(Self->Elf.getELFFile().program_headers()))
    for (const auto &Segment : reverse(*Segments))
      if (Segment.p_type == PT_LOAD)
        FirstAddress = alignDown(std::uint64_t{Segment.p_vaddr}, getpagesize());
  StringRef Name = sys::path::filename(Self->Path);
  TracesItself =
      Name.contains("asan") || Name.contains("lsan") ||
      (Build && any_of(Self->Elf.getDynamicSymbolIterators(), [](auto Symbol) {
         return Symbol.getSize() != 0 &&
                expectedToOptional(Symbol.getName()) == "__lsan_do_leak_check";
       }));
}

CodeImage::~CodeImage() = default;

std::shared_ptr<CodeImage> CodeImage::open(ProcFile File, StringRef Path) {
  using Identity = std::tuple<dev_t, ino_t, time_t, long>;
  static std::map<Identity, std::weak_ptr<CodeImage>> InUse;

  struct stat Status;
  if (fstat(File.descriptor(), &Status) < 0 || !S_ISREG(Status.st_mode))
    return nullptr;
  std::erase_if(InUse, [](const auto &Each) { return Each.second.expired(); });
  std::weak_ptr<CodeImage> &Known =
      InUse[{Status.st_dev, Status.st_ino, Status.st_mtim.tv_sec,
             Status.st_mtim.tv_nsec}];
  if (std::shared_ptr<CodeImage> Same = Known.lock())
    return Same;

  auto Bytes =
      MemoryBuffer::getOpenFile(File.descriptor(), Path, Status.st_size, false);
  std::unique_ptr<Parts> Opened =
      Bytes ? Parts::of(std::move(*Bytes), Path) : nullptr;
  if (!Opened)
    return nullptr;
  Opened->File = std::move(File);
  std::shared_ptr<CodeImage> Image(new CodeImage(std::move(Opened)));
  Known = Image;
  return Image;
}

std::shared_ptr<CodeImage> CodeImage::ofKernel() {
  static std::shared_ptr<CodeImage> Image = []() -> std::shared_ptr<CodeImage> {
    const auto *Header =
        reinterpret_cast<const Elf64_Ehdr *>(getauxval(AT_SYSINFO_EHDR));
    if (!Header)
      return nullptr;
    StringRef Bytes(reinterpret_cast<const char *>(Header),
                    Header->e_shoff + Header->e_shnum * Header->e_shentsize);
    std::unique_ptr<Parts> Opened =
        Parts::of(MemoryBuffer::getMemBufferCopy(Bytes), "vdso");
    return std::shared_ptr<CodeImage>(Opened ? new CodeImage(std::move(Opened))
                                             : nullptr);
  }();
  return Image;
}

StringRef CodeImage::bytes() const { return Self->Bytes->getBuffer(); }

ArrayRef<SampledFrame> CodeImage::framesAt(std::uint64_t Address) {
  std::vector<SampledFrame> &Frames = Self->Frames[Address];
  if (!Frames.empty())
    return Frames;
  // The lines of uncounted code are shown nowhere, and are slow to load.
  if (Build)
    Frames = Self->linesAt(Address);
  if (Frames.empty())
    Frames.push_back({.Function = Self->symbolAt(Address).str(),
                      .File = sys::path::filename(Self->Path).str()});
  for (SampledFrame &Each : Frames)
    Each.Build = Build;
  return Frames;
}

} // namespace profcc
