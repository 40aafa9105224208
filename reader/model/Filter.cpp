#include "reader/model/Filter.h"

#include "reader/names/Names.h"
#include "reader/names/Patterns.h"
#include "reader/names/Printable.h"
#include "reader/tasks/Parallel.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace profcc {
namespace {

using Spellings = std::vector<std::string>;

/// Which of Count items have a spelling that one of the patterns matches.
BitVector match(ArrayRef<std::string> Patterns, std::size_t Count,
                function_ref<Spellings(std::size_t)> SpellingsOf) {
  if (Patterns.empty())
    return BitVector(Count, true);

  enum Likeness : std::uint8_t { None, Like, Equal };
  struct Search {
    StringRef Text;
    std::optional<GlobPattern> Glob; ///< "operator[]" is no glob.
    std::vector<Likeness> Found;
  };
  std::vector<Search> Searches;
  for (StringRef Text : Patterns)
    Searches.push_back(
        {Text, expectedToOptional(parseGlob(Text)), std::vector(Count, None)});
  inParallelRuns(Count, [&](std::size_t Item) {
    for (const std::string &Spelling : SpellingsOf(Item)) {
      for (Search &S : Searches) {
        if (S.Text == Spelling)
          S.Found[Item] = Equal;
        else if (S.Found[Item] == None && S.Glob && S.Glob->match(Spelling))
          S.Found[Item] = Like;
      }
    }
  });

  BitVector Matched(Count);
  for (const Search &S : Searches) {
    Likeness Best = is_contained(S.Found, Equal) ? Equal : Like;
    for (auto [Item, Its] : enumerate(S.Found))
      if (Its == Best)
        Matched.set(Item);
  }
  return Matched;
}

Spellings spellingsOfName(StringRef LinkageName) {
  Spellings All{LinkageName.str()};
  std::string Display = displayName(LinkageName);
  if (Display == LinkageName)
    return All;
  std::string Folded = foldedName(LinkageName);
  SmallVector<StringRef> Parts;
  StringRef(Folded).split(Parts, "<>");
  for (const std::string &Name :
       {Display, qualifiedName(LinkageName), Folded, join(Parts, "")})
    for (StringRef Tail : withFewerScopes(Name))
      All.push_back(Tail.str());
  return All;
}

/// A word that is in the linkage name of each function that Pattern matches, as
/// "Parser" is for "Parser::*". Empty if none is sure to be.
StringRef telltaleOf(StringRef Pattern) {
  // The demangler writes these, where the linkage name has only a code.
  constexpr StringLiteral Coded =
      "std allocator basic_string basic_istream basic_ostream basic_iostream "
      "char_traits const volatile restrict operator";
  if (!all_of(Pattern, [](char C) {
        return isAlnum(C) || StringRef("_:*").contains(C);
      }))
    return "";
  SmallVector<StringRef> Words;
  Pattern.split(Words, "::");
  if (Pattern.contains('*'))
    Words.pop_back(); // It may match parameters, as "*int*" does.
  StringRef Longest;
  for (StringRef Word : Words) {
    Word = Word.substr(Word.find_last_of("*:") + 1);
    if (Word.size() > Longest.size() && !Coded.contains(Word))
      Longest = Word;
  }
  return Longest;
}

/// Demangling is slow, so only the names that could match are spelled out.
BitVector matchNames(ArrayRef<std::string> Patterns, std::size_t Count,
                     function_ref<StringRef(std::size_t)> NameOf) {
  auto Telltales = to_vector(map_range(Patterns, telltaleOf));
  return match(Patterns, Count, [&](std::size_t Item) {
    StringRef Name = NameOf(Item);
    bool CouldMatch = !Name.empty() && any_of(Telltales, [&](StringRef Word) {
      return std::string_view(Name).find(Word) != std::string_view::npos;
    });
    return CouldMatch ? spellingsOfName(Name) : Spellings();
  });
}

Spellings spellingsOfPaths(ArrayRef<std::string> Paths) {
  Spellings All;
  for (const std::string &Path : Paths) {
    for (StringRef Run : componentRuns(Path))
      All.push_back(Run.str());
    if (std::string Shown = printable(Path); Shown != Path)
      append_range(All, spellingsOfPaths(Shown));
  }
  return All;
}

/// Reads "./a.c" and "../src/" as a shell would.
std::string normalisePath(StringRef Pattern) {
  SmallString<128> Path(Pattern);
  if (is_contained({".", ".."}, Pattern.split('/').first))
    std::ignore = sys::fs::make_absolute(Path);
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return Path.str().str();
}

BitVector matchPaths(const Model &M, ArrayRef<std::string> Patterns) {
  BitVector Matched(M.Files.size());
  for (const std::string &Pattern : map_range(Patterns, normalisePath)) {
    BitVector Its = match(Pattern, M.Files.size(), [&](std::size_t File) {
      const std::string &Path = M.Files[File].Path;
      if (sys::path::is_absolute(Path) || !sys::path::is_absolute(Pattern))
        return spellingsOfPaths(Path);
      return spellingsOfPaths(normalisePath("./" + Path));
    });
    if (Its.none())
      Its = match(Pattern, M.Files.size(), [&](std::size_t File) {
        return spellingsOfPaths(M.Files[File].CompiledAs);
      });
    Matched |= Its;
  }
  return Matched;
}

BitVector matchFiles(const Model &M, const Filter &Keep) {
  BitVector Files = Keep.Files.empty() ? BitVector(M.Files.size(), true)
                                       : matchPaths(M, Keep.Files);
  Files.reset(matchPaths(M, Keep.Excluded));
  for (auto [Index, File] : enumerate(M.Files))
    if (Keep.HideSystem && File.IsSystem)
      Files.reset(Index);
  return Files;
}

} // namespace

std::vector<const Function *> selectFunctions(const Model &M,
                                              const Filter &Keep) {
  BitVector Files = matchFiles(M, Keep);
  BitVector Named =
      matchNames(Keep.Functions, M.Functions.size(), [&](auto Id) {
        const Function &F = M.Functions[Id];
        return Files[F.Where.File] ? F.Name : "";
      });
  std::vector<const Function *> Selected;
  for (const Function &F : M.Functions)
    if (Files[F.Where.File] && Named[M.idOf(F)])
      Selected.push_back(&F);
  return Selected;
}

std::vector<const Function *>
withVisitors(const Model &M, FunctionList Selected, const Filter &Keep) {
  BitVector Files = matchFiles(M, Keep);
  std::vector<const Function *> All = Selected, Visitors;
  for (const Visit &Each : M.Visits)
    if (const Function &F = M.Functions[Each.Visitor];
        Each.HasLines && Files[Each.File] && !Files[F.Where.File])
      Visitors.push_back(&F);
  if (Visitors.empty())
    return All;
  Filter ByName;
  ByName.Functions = Keep.Functions;
  std::ranges::set_intersection(selectFunctions(M, ByName), Visitors,
                                std::back_inserter(All));
  std::ranges::sort(All);
  return All;
}

std::vector<StringRef> selectNames(ArrayRef<StringRef> Names,
                                   StringRef Pattern) {
  BitVector Matched =
      matchNames(Pattern.str(), Names.size(),
                 [&](std::size_t Index) { return Names[Index]; });
  std::vector<StringRef> Selected;
  for (unsigned Index : Matched.set_bits())
    Selected.push_back(Names[Index]);
  return Selected;
}

std::vector<std::uint32_t> selectFiles(const Model &M, const Filter &Keep) {
  BitVector Files = matchFiles(M, Keep);
  return {Files.set_bits_begin(), Files.set_bits_end()};
}

} // namespace profcc
