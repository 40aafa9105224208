// Finds a source whose path in the profile leads nowhere.
//
// A build with -ffile-prefix-map=/home/me/app=/usr/src/app records
// /usr/src/app/src/a.c, and does not say where that really was. So each ending
// of the path (app/src/a.c, src/a.c, a.c) is tried in the folders around the
// user and the programs. Only a file with the very text that was compiled is
// taken.

#ifndef PROFCC_READER_SOURCES_MOVEDSOURCES_H
#define PROFCC_READER_SOURCES_MOVEDSOURCES_H

#include "format/description/Description.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

#include <optional>

namespace profcc {

class MovedSources {
public:
  /// Adds a folder to look in, and those that hold it.
  void lookAround(llvm::StringRef Folder);

  /// Nothing if the file is where its path says, or is not found.
  std::optional<std::string> find(const FileDescription &File);

private:
  const std::vector<std::string> &foldersLike(llvm::StringRef Compiled);

  std::vector<std::string> Roots;
  llvm::StringSet<> KnownRoots;
  llvm::StringMap<std::vector<std::string>> FoldersLike;
};

} // namespace profcc

#endif
