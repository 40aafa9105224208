#include "reader/sources/MovedSources.h"

#include "reader/sources/SourceText.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace profcc {

static bool hasDigest(const Twine &Path, const FileDescription &File) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status) || !sys::fs::is_regular_file(Status) ||
      Status.getSize() > MaxSourceSize)
    return false;
  ErrorOr<MD5::MD5Result> Digest = sys::fs::md5_contents(Path);
  return Digest && std::ranges::equal(*Digest, File.Digest);
}

void MovedSources::lookAround(StringRef Folder) {
  for (; !Folder.empty() && KnownRoots.insert(Folder).second;
       Folder = sys::path::parent_path(Folder))
    Roots.push_back(Folder.str());
}

/// Those that exist, with the longest endings first.
const std::vector<std::string> &MovedSources::foldersLike(StringRef Compiled) {
  auto [Entry, IsNew] = FoldersLike.try_emplace(Compiled);
  if (!IsNew)
    return Entry->second;
  for (StringRef Ending = Compiled.ltrim('/');;
       Ending = Ending.split('/').second) {
    for (const std::string &Root : Roots) {
      SmallString<256> Folder(Root);
      sys::path::append(Folder, Ending);
      if (sys::fs::is_directory(Folder))
        Entry->second.emplace_back(Folder.str());
    }
    if (Ending.empty())
      return Entry->second;
  }
}

std::optional<std::string> MovedSources::find(const FileDescription &File) {
  if (File.IsSystem || File.Digest == FileDescription().Digest ||
      sys::fs::exists(File.Path))
    return std::nullopt;
  for (const std::string &Folder :
       foldersLike(sys::path::parent_path(File.Path))) {
    SmallString<256> Path(Folder);
    sys::path::append(Path, sys::path::filename(File.Path));
    if (hasDigest(Path, File))
      return Path.str().str();
  }
  return std::nullopt;
}

} // namespace profcc
