// One source file is one file of the model, however its path was spelled when
// it was compiled: in another checkout, through a symbolic link, or relative to
// the current folder.

#ifndef PROFCC_READER_SOURCES_FILES_H
#define PROFCC_READER_SOURCES_FILES_H

#include "reader/model/Model.h"
#include "reader/sources/MovedSources.h"

#include "llvm/ADT/StringMap.h"

namespace profcc {

/// Says that what was compiled in the folder From is now in To.
struct PathMapping {
  std::string From;
  std::string To;
};

/// Applies the mapping whose From is the longest folder of Path, if any is.
std::string mapPath(llvm::StringRef Path, llvm::ArrayRef<PathMapping> Mappings);

/// Tells where on this machine the files are that a profile names.
class FileLocator {
public:
  struct Location {
    /// After the mappings, and without symbolic links below the current folder
    /// or beside it. A relative path stays relative.
    std::string Path;
    /// The same for all the paths that lead to one file.
    std::string Identity;
  };

  explicit FileLocator(llvm::ArrayRef<PathMapping> Mappings = {});

  /// Lets find look in the folders around this program too.
  void lookNear(llvm::StringRef Program);

  Location locate(llvm::StringRef CompiledPath) const;
  /// The same, but looks further if the path leads nowhere.
  Location find(const FileDescription &File) const;

private:
  Location locateMapped(const std::string &Mapped) const;

  std::vector<PathMapping> Mappings;
  /// From the real path of the current folder, and of each that holds it, to
  /// the way in which the user's shell spells that folder.
  std::vector<PathMapping> AsInShell;
  std::string CurrentFolder;
  mutable MovedSources Moved; ///< It remembers which folders exist.
};

/// Numbers the files of a model while that is being built.
class FileTable {
public:
  /// Without a locator, files keep the paths that they were compiled under.
  explicit FileTable(const FileLocator *Locator) : Locator(Locator) {}

  /// Unit is the file whose compilation met File.
  std::uint32_t add(const FileDescription &File, const FileDescription &Unit);

  /// Moves the files into Sorted, by path. Returns the index there of each
  /// number that add gave out.
  std::vector<std::uint32_t> finish(std::vector<SourceFile> &Sorted);

private:
  std::uint32_t numberOf(const FileDescription &File);
  FileLocator::Location locate(const FileDescription &File) const;

  const FileLocator *Locator;
  std::vector<SourceFile> Files;
  llvm::StringMap<std::uint32_t> ByPathAndDigest;
  llvm::StringMap<std::uint32_t> ByIdentity;
};

} // namespace profcc

#endif
