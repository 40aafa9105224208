#include "reader/sources/SourceText.h"

#include "reader/names/Printable.h"
#include "reader/sources/Amalgamation.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace profcc {
namespace {

/// Lines end where clang's do: at LF, at CRLF or at a CR alone.
std::vector<StringRef> splitLines(StringRef Text) {
  std::vector<StringRef> Lines;
  Text.consume_front("\xEF\xBB\xBF");
  while (!Text.empty()) {
    StringRef Line =
        Text.take_until([](char C) { return C == '\n' || C == '\r'; });
    Lines.push_back(Line);
    Text = Text.drop_front(Line.size());
    Text.consume_front("\r");
    Text.consume_front("\n");
  }
  return Lines;
}

/// The path comes from the profile, and may name a pipe or a device.
Expected<std::unique_ptr<MemoryBuffer>> readRegularFile(StringRef Path) {
  sys::fs::file_status Status;
  if (std::error_code Failure = sys::fs::status(Path, Status))
    return errorCodeToError(Failure);
  if (!sys::fs::is_regular_file(Status))
    return createStringError("not a regular file");
  if (Status.getSize() > MaxSourceSize)
    return createStringError("larger than " + Twine(MaxSourceSize >> 20) +
                             " MiB");
  return errorOrToExpected(
      MemoryBuffer::getFileSlice(Path, Status.getSize(), 0));
}

bool differs(StringRef Text, ArrayRef<std::array<std::uint8_t, 16>> Digests) {
  std::array<std::uint8_t, 16> Digest = MD5::hash(arrayRefFromStringRef(Text));
  return any_of(Digests, [&](auto &Compiled) { return Compiled != Digest; });
}

SourceText decode(StringRef Path, bool Changed, ArrayRef<StringRef> Lines) {
  SourceText Source{Path.str(), Changed, {}};
  append_range(Source.Lines, map_range(Lines, validUtf8));
  return Source;
}

std::optional<SourceText> readFromUnit(const SourceFile &File) {
  if (!File.Unit)
    return std::nullopt;
  std::vector<std::string> Wholes{File.Unit->Path};
  for (std::size_t Index = 0; Index < Wholes.size(); ++Index) {
    std::string Path = Wholes[Index];
    auto Buffer = expectedToOptional(readRegularFile(Path));
    if (!Buffer)
      continue;
    StringRef Text = (*Buffer)->getBuffer();
    std::vector<StringRef> Lines = splitLines(Text);
    bool IsUnit = Index == 0;
    if (auto Part = extractPart(Lines, File.CompiledAs.front()); !Part.empty())
      return decode(Path, IsUnit && differs(Text, File.Unit->Digest), Part);
    if (IsUnit)
      append_range(Wholes, quotedIncludes(Lines, File.Unit->Path));
  }
  return std::nullopt;
}

} // namespace

Expected<SourceText> readSource(const SourceFile &File, StringRef OnlyWith) {
  const std::string &Path = File.Path;
  Expected<std::unique_ptr<MemoryBuffer>> Buffer = readRegularFile(Path);
  if (Buffer) {
    StringRef Text = (*Buffer)->getBuffer();
    return decode(Path, differs(Text, File.Digests),
                  Text.contains(OnlyWith) ? splitLines(Text)
                                          : std::vector<StringRef>());
  }
  std::string Cause = toString(Buffer.takeError());
  if (std::optional<SourceText> Part = readFromUnit(File))
    return std::move(*Part);
  return createStringError(Path + ": " + Cause);
}

} // namespace profcc
