#include "reader/exports/FrameNames.h"

#include "reader/names/Names.h"
#include "reader/names/Printable.h"

#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;

namespace profcc {

/// A name is repeated in every stack below it, and those of the standard
/// library's templates run to thousands of bytes.
static std::string nameInStack(StringRef LinkageName) {
  constexpr std::size_t Longest = 120;
  std::string Name = qualifiedName(LinkageName);
  return Name.size() > Longest ? foldedName(LinkageName) : Name;
}

FrameNames::FrameNames(const Model &M, const CallTree &Tree) {
  // For each name, the files that define a function of that name.
  std::map<std::string, std::set<StringRef>> PathsOf;
  for (const Frame &F : Tree) {
    auto [Entry, IsNew] = Names.try_emplace(F.key());
    if (!IsNew)
      continue;
    Entry->second = F.isPlaceholder() ? F.Name.str() : nameInStack(F.Name);
    if (F.Code)
      PathsOf[Entry->second].insert(M.fileOf(*F.Code).Path);
  }

  for (auto &[Key, Name] : Names) {
    const Function *Code = Key.first;
    if (Code && Code->IsLocal && PathsOf[Name].size() > 1) {
      StringRef Path = M.fileOf(*Code).Path, File = sys::path::filename(Path);
      auto IsNamedAlike = [&](StringRef Other) {
        return sys::path::filename(Other) == File;
      };
      bool IsEnough = count_if(PathsOf[Name], IsNamedAlike) == 1;
      Name += " [" + (IsEnough ? File : Path).str() + "]";
    }
    Name = printable(Name);
  }
}

} // namespace profcc
