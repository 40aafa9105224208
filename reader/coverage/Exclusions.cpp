#include "reader/coverage/Exclusions.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace profcc {
namespace {

/// What a line says, as "LCOV_EXCL_BR_START" has the action "BR_START".
struct Directive {
  std::uint32_t Line = 0;
  StringRef Word;
  StringRef Action;
};

bool isWordCharacter(char C) { return isAlnum(C) || C == '_'; }

/// As in lcov and gcovr, one may stand anywhere in a line.
std::vector<Directive> findDirectives(ArrayRef<std::string> Lines) {

  std::vector<Directive> Found;
  for (auto [Index, Text] : enumerate(Lines)) {
    if (!StringRef(Text).contains(ExclusionSign))
      continue;
    for (StringRef Rest = Text; !Rest.empty();) {
      Rest = Rest.drop_until(isWordCharacter);
      StringRef Word = Rest.take_while(isWordCharacter);
      Rest = Rest.drop_front(Word.size());
      auto [Tool, Action] = Word.split(ExclusionSign);
      if (!Action.empty() && is_contained({"LCOV", "GCOV", "GCOVR"}, Tool))
        Found.push_back({static_cast<std::uint32_t>(Index + 1), Word, Action});
    }
  }
  return Found;
}

/// The lines that LINE, START and STOP choose, with or without "BR_".
struct LineSet {
  BitVector Lines; ///< By line number.
  const Directive *OpenStart = nullptr;

  bool contains(std::uint32_t Line) const {
    return Line < Lines.size() && Lines[Line];
  }
};

/// Applies the directives of one file.
class Excluder {
public:
  Excluder(FileCoverage &File, StringRef Path, std::size_t LineCount,
           std::vector<Note> &Notes)
      : File(File), Path(Path), Notes(Notes), Code{BitVector(LineCount + 1)},
        Branches(Code) {}

  void obey(const Directive &D);
  void finish();

private:
  void excludeFunction(const Directive &D);
  void ignore(const Directive &D, StringRef Reason) {
    Notes.push_back(
        {"exclusion-ignored", (Path + ":" + Twine(D.Line) + ": " + D.Word +
                               " is ignored, since " + Reason)
                                  .str()});
  }

  FileCoverage &File;
  StringRef Path;
  std::vector<Note> &Notes;
  LineSet Code;
  LineSet Branches;
};

void Excluder::obey(const Directive &D) {
  StringRef Action = D.Action;
  LineSet &Set = Action.consume_front("BR_") ? Branches : Code;
  if (Action == "LINE") {
    Set.Lines.set(D.Line);
  } else if (Action == "START") {
    // Sections do not nest, and some projects give each tool's word in turn.
    if (!Set.OpenStart)
      Set.OpenStart = &D;
  } else if (Action == "STOP") {
    // The line of STOP is no part of the section.
    if (const Directive *Start = std::exchange(Set.OpenStart, nullptr))
      Set.Lines.set(Start->Line, std::max(D.Line, Start->Line + 1));
  } else if (D.Action == "FUNCTION") {
    excludeFunction(D);
  } else if (!Action.starts_with("EXCEPTION_BR_")) { // These never count.
    ignore(D, "profread does not know it");
  }
}

void Excluder::excludeFunction(const Directive &D) {
  auto Starting = std::ranges::equal_range(File.Functions, D.Line, {},
                                           &CoveredFunction::Line);
  if (Starting.empty())
    ignore(D, "no function of this report starts on its line");
  for (const CoveredFunction &Named : Starting)
    for (const Function *Instance : Named.Instances)
      for (const FunctionLine &L : Instance->Lines)
        if (L.Where.File == File.File && L.Where.Line >= D.Line &&
            L.Where.Line < Code.Lines.size())
          Code.Lines.set(D.Line, L.Where.Line + 1);
}

void Excluder::finish() {
  // A START without a STOP excludes nothing, or a typing error could hide the
  // rest of the file from --fail-under.
  for (const Directive *Start : {Code.OpenStart, Branches.OpenStart})
    if (Start)
      ignore(*Start, "no STOP follows it");
  File.dropLines([&](std::uint32_t Line) { return Code.contains(Line); });
  File.dropBranches(
      [&](std::uint32_t Line) { return Branches.contains(Line); });
}

} // namespace

std::vector<std::uint32_t> applyExclusions(const SourceText &Source,
                                           FileCoverage &File,
                                           std::vector<Note> &Notes) {
  std::vector<Directive> Directives = findDirectives(Source.Lines);
  if (Directives.empty())
    return {};
  std::vector<CoveredLine> Before = File.Lines;
  Excluder Excluding(File, Source.Path, Source.Lines.size(), Notes);
  for (const Directive &D : Directives)
    Excluding.obey(D);
  Excluding.finish();

  std::vector<std::uint32_t> Excluded;
  for (const CoveredLine &L : Before)
    if (!File.findLine(L.Line))
      Excluded.push_back(L.Line);
  return Excluded;
}

} // namespace profcc
