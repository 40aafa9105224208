#include "reader/sources/Files.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <numeric>

using namespace llvm;

namespace profcc {
namespace {

/// Starts a relative path, such as -ffile-prefix-map leaves, with one "./".
std::string anchored(StringRef Path) {
  if (sys::path::is_absolute(Path))
    return Path.str();
  return "./" +
         (Path == "." ? "" : sys::path::remove_leading_dotslash(Path)).str();
}

} // namespace

std::string mapPath(StringRef Path, ArrayRef<PathMapping> Mappings) {
  std::string Mapped = Path.str(), Whole = anchored(Path);
  std::size_t Shortest = SIZE_MAX;
  for (const PathMapping &Mapping : Mappings) {
    StringRef Rest = Whole;
    if (!Rest.consume_front(StringRef(anchored(Mapping.From)).rtrim('/')) ||
        !(Rest.empty() || Rest.starts_with("/")) || Rest.size() > Shortest)
      continue;
    Shortest = Rest.size();
    SmallString<128> Joined(Mapping.To);
    if (!Rest.empty())
      sys::path::append(Joined, Rest.drop_front());
    Mapped = Joined.str();
  }
  return Mapped;
}

FileLocator::FileLocator(ArrayRef<PathMapping> Mappings) : Mappings(Mappings) {
  // This takes $PWD, as the compiler did.
  SmallString<256> Current, Real;
  std::ignore = sys::fs::current_path(Current);
  CurrentFolder = Current.str();
  for (StringRef Folder = Current; !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    if (!sys::fs::real_path(Folder, Real))
      AsInShell.push_back({Real.str().str(), Folder.str()});
  Moved.lookAround(Current);
}

void FileLocator::lookNear(StringRef Program) {
  if (sys::path::is_absolute(Program))
    Moved.lookAround(sys::path::parent_path(Program));
}

FileLocator::Location FileLocator::find(const FileDescription &File) const {
  std::string Mapped = mapPath(File.Path, Mappings);
  return locateMapped(Mapped == File.Path ? Moved.find(File).value_or(Mapped)
                                          : Mapped);
}

FileLocator::Location FileLocator::locate(StringRef CompiledPath) const {
  return locateMapped(mapPath(CompiledPath, Mappings));
}

FileLocator::Location
FileLocator::locateMapped(const std::string &Mapped) const {
  SmallString<256> Absolute, Real;
  if (!sys::path::is_absolute(Mapped))
    Absolute = CurrentFolder;
  sys::path::append(Absolute, Mapped);
  if (sys::fs::real_path(Absolute, Real)) {
    sys::path::remove_dots(Absolute, /*remove_dot_dot=*/true);
    return {Mapped, Absolute.str().str()};
  }
  std::string Identity = mapPath(Real, AsInShell);
  if (sys::path::is_absolute(Mapped))
    return {Identity, Identity};
  StringRef Below = Identity;
  return {Below.consume_front(CurrentFolder + "/") ? Below.str() : Mapped,
          Identity};
}

FileLocator::Location FileTable::locate(const FileDescription &File) const {
  return Locator ? Locator->find(File)
                 : FileLocator::Location{File.Path, File.Path};
}

std::uint32_t FileTable::numberOf(const FileDescription &File) {
  auto [Entry, IsNew] = ByPathAndDigest.try_emplace(
      SmallString<256>{File.Path, toStringRef(File.Digest)});
  if (!IsNew)
    return Entry->second;
  auto [Path, Identity] = locate(File);
  Entry->second = ByIdentity.try_emplace(Identity, Files.size()).first->second;
  if (Entry->second == Files.size())
    Files.push_back({Path, {}, {}, /*IsSystem=*/true, {}});
  // The order of the profiles must not decide which spelling is shown.
  SourceFile &Known = Files[Entry->second];
  Known.Path = std::min(Known.Path, Path);
  if (!is_contained(Known.CompiledAs, File.Path))
    Known.CompiledAs.insert(upper_bound(Known.CompiledAs, File.Path),
                            File.Path);
  return Entry->second;
}

std::uint32_t FileTable::add(const FileDescription &File,
                             const FileDescription &Unit) {
  std::uint32_t Number = numberOf(File);
  SourceFile &Known = Files[Number];
  Known.IsSystem &= File.IsSystem;
  if (File.Digest == FileDescription().Digest)
    Known.Unit = Unit;
  else if (!is_contained(Known.Digests, File.Digest))
    Known.Digests.push_back(File.Digest);
  return Number;
}

std::vector<std::uint32_t> FileTable::finish(std::vector<SourceFile> &Sorted) {
  std::vector<std::uint32_t> Order(Files.size()), Indices(Files.size());
  std::iota(Order.begin(), Order.end(), 0);
  std::ranges::sort(Order, {},
                    [&](auto Number) { return StringRef(Files[Number].Path); });
  for (std::uint32_t Number : Order) {
    Indices[Number] = Sorted.size();
    SourceFile &File = Sorted.emplace_back(std::move(Files[Number]));
    if (File.Unit)
      File.Unit->Path = locate(*File.Unit).Path;
  }
  return Indices;
}

} // namespace profcc
