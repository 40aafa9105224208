// Turns clang's locations into the lines, columns and texts of an outline.
//
// Code that a macro writes is located where the macro is used, and a macro's
// arguments where they are written.

#ifndef PROFCC_DRIVER_SOURCE_LOCATOR_H
#define PROFCC_DRIVER_SOURCE_LOCATOR_H

#include "instrument/describe/Outline.h"

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class CodeGenOptions;
class CompilerInstance;
class LangOptions;
} // namespace clang

namespace profcc {

class Locator {
public:
  /// Adds to the outline's files as it meets them.
  Locator(clang::CompilerInstance &Clang, Outline &Out);

  /// The ordinal is 0, and so is the line of a location that is not valid.
  SourcePosition positionOf(clang::SourceLocation Loc);
  SourceLine lineOf(clang::SourceLocation Loc) { return positionOf(Loc).Where; }

  /// On one line, and shortened. Within a macro it is the macro's own text.
  std::string textOf(clang::SourceRange Range) const;
  /// Whether Range is text of the file, rather than a part of a macro.
  bool isWrittenOut(clang::SourceRange Range) const;
  /// Differs between the tokens of one macro's definition.
  std::uint32_t offsetInMacro(clang::SourceLocation Loc) const;

  bool isInSystemHeader(clang::SourceLocation Loc) const;
  /// Whether a system header's macro wrote this token into the user's code.
  bool isFromSystemMacro(clang::SourceLocation Loc) const;
  /// Whether the macro `assert` wrote this token.
  bool isFromAssert(clang::SourceLocation Loc) const;

private:
  std::uint32_t indexOf(const clang::PresumedLoc &At, bool IsSystem);
  std::string mapped(llvm::StringRef Path) const;
  std::string pathOf(llvm::StringRef Name) const;
  clang::CharSourceRange fileRange(clang::SourceRange Range) const;
  clang::CharSourceRange rangeInDefinition(clang::SourceRange Range) const;

  const clang::SourceManager &Sources;
  const clang::LangOptions &Language;
  const clang::CodeGenOptions &CodeGen;
  Outline &Out;
  std::string Folder; ///< Relative names of files start here.
  llvm::DenseMap<const char *, std::uint32_t> IndexOfName;
};

} // namespace profcc

#endif
