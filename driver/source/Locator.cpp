#include "driver/source/Locator.h"

#include "instrument/describe/Describe.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace profcc {

static std::string shorten(StringRef Text) {
  constexpr std::size_t MostBytes = 60;
  std::string Result;
  for (Text = Text.trim(); !Text.empty(); Text = Text.drop_front()) {
    char Byte = Text.front();
    bool ContinuesCharacter = (Byte & 0xC0) == 0x80;
    if (Result.size() >= MostBytes && !ContinuesCharacter)
      return StringRef(Result).rtrim().str() + "...";
    bool JoinsLines = Text.starts_with("\\\n") || Text.starts_with("\\\r");
    if (!llvm::isSpace(Byte) && !JoinsLines)
      Result += Byte;
    else if (!Result.ends_with(' '))
      Result += ' ';
  }
  return Result;
}

Locator::Locator(CompilerInstance &Clang, Outline &Out)
    : Sources(Clang.getSourceManager()), Language(Clang.getLangOpts()),
      CodeGen(Clang.getCodeGenOpts()), Out(Out) {
  SmallString<256> Current(CodeGen.DebugCompilationDir);
  if (Current.empty() && llvm::sys::fs::current_path(Current))
    Current.clear();
  Folder = Current.str();
}

/// Applies -ffile-prefix-map.
std::string Locator::mapped(StringRef Path) const {
  SmallString<256> Result(Path);
  for (const auto &[From, To] : llvm::reverse(CodeGen.DebugPrefixMap))
    if (llvm::sys::path::replace_path_prefix(Result, From, To))
      break;
  return std::string(Result);
}

/// Maps the whole path, so that it does not matter how the file was named.
std::string Locator::pathOf(StringRef Name) const {
  SmallString<256> Whole(llvm::sys::path::is_absolute(Name) ? "" : Folder);
  llvm::sys::path::append(Whole, Name);
  std::string Mapped = mapped(Whole);
  return normalPath("",
                    Mapped == Whole ? mapped(normalPath("", Whole)) : Mapped);
}

std::uint32_t Locator::indexOf(const PresumedLoc &At, bool IsSystem) {
  StringRef Name = At.getFilename();
  auto Known = std::ranges::find(Out.Files, Name, &FileOutline::Name);
  if (Known != Out.Files.end())
    return Known - Out.Files.begin();

  // Debug locations give the digests only of the files that have code.
  FileOutline &File = Out.Files.emplace_back();
  File.Name = Name;
  File.Path = pathOf(Name);
  File.DebugPath = normalPath(
      llvm::sys::path::is_absolute(Name) ? "" : mapped(Folder), mapped(Name));
  if (!IsSystem && At.getFileID().isValid())
    if (auto Text = Sources.getBufferDataOrNone(At.getFileID()))
      File.Digest = llvm::MD5::hash(llvm::arrayRefFromStringRef(*Text));
  return Out.Files.size() - 1;
}

SourcePosition Locator::positionOf(SourceLocation Loc) {
  Loc = Sources.getFileLoc(Loc);
  PresumedLoc At = Sources.getPresumedLoc(Loc);
  if (At.isInvalid())
    return {};
  auto [Entry, IsNew] = IndexOfName.try_emplace(At.getFilename());
  if (IsNew)
    Entry->second = indexOf(At, isInSystemHeader(Loc));
  return {{Entry->second, At.getLine()}, At.getColumn()};
}

CharSourceRange Locator::fileRange(SourceRange Range) const {
  return Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range),
                                  Sources, Language);
}

/// The text of the innermost macro that holds both ends of the range.
CharSourceRange Locator::rangeInDefinition(SourceRange Range) const {
  auto Outwards = [&](SourceLocation Loc) {
    return Sources.getImmediateExpansionRange(Loc);
  };
  for (SourceLocation Begin = Range.getBegin(); Begin.isMacroID();
       Begin = Outwards(Begin).getBegin()) {
    for (SourceLocation End = Range.getEnd(); End.isMacroID();
         End = Outwards(End).getEnd()) {
      if (Sources.getFileID(Begin) != Sources.getFileID(End))
        continue;
      SourceRange Spelled(Sources.getImmediateSpellingLoc(Begin),
                          Sources.getImmediateSpellingLoc(End));
      return Spelled.getBegin().isFileID()
                 ? CharSourceRange::getTokenRange(Spelled)
                 : rangeInDefinition(Spelled);
    }
  }
  return {};
}

std::string Locator::textOf(SourceRange Range) const {
  CharSourceRange Text = fileRange(Range);
  if (Text.isInvalid() && !isFromSystemMacro(Range.getBegin()))
    Text = rangeInDefinition(Range);
  if (Text.isInvalid())
    Text = Sources.getExpansionRange(Range);
  return shorten(Lexer::getSourceText(Text, Sources, Language));
}

bool Locator::isWrittenOut(SourceRange Range) const {
  return fileRange(Range).isValid();
}

std::uint32_t Locator::offsetInMacro(SourceLocation Loc) const {
  return Sources.getFileOffset(Sources.getSpellingLoc(Loc));
}

bool Locator::isInSystemHeader(SourceLocation Loc) const {
  return Sources.isInSystemHeader(Loc);
}

bool Locator::isFromSystemMacro(SourceLocation Loc) const {
  return Sources.isInSystemMacro(Loc) && !isInSystemHeader(Loc);
}

bool Locator::isFromAssert(SourceLocation Loc) const {
  return Loc.isMacroID() &&
         Lexer::getImmediateMacroName(Loc, Sources, Language) == "assert";
}

} // namespace profcc
