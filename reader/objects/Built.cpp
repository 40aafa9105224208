#include "reader/objects/Built.h"

#include "reader/objects/ObjectModules.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;

namespace profcc {
namespace {

/// CMake, Meson and Autoconf leave behind the programs with which they tried
/// the compiler, such as CMakeFiles/3.28.1/CompilerIdC/a.out.
bool holdsCompilerChecks(StringRef Path) {
  StringRef Name = sys::path::filename(Path);
  if (sys::path::filename(sys::path::parent_path(Path)) == "CMakeFiles")
    return !Name.ends_with(".dir") && sys::fs::is_directory(Path);
  return Name == "meson-private" || sys::path::stem(Name) == "conftest";
}

/// In order. Symbolic links to folders are not followed, as they may loop.
Expected<std::set<std::string>> filesBelow(const std::string &Folder) {
  std::set<std::string> Files;
  std::error_code Failure;
  for (sys::fs::recursive_directory_iterator
           Entry(Folder, Failure, /*follow_symlinks=*/false),
       End;
       !Failure && Entry != End; Entry.increment(Failure)) {
    if (holdsCompilerChecks(Entry->path()))
      Entry.no_push();
    else if (sys::fs::is_regular_file(Entry->path()))
      Files.insert(Entry->path());
  }
  if (Failure)
    return createStringError(Folder + ": " + Failure.message());
  return Files;
}

class Adder {
public:
  explicit Adder(Profile &Counts);
  Error addPath(const std::string &Path);

private:
  Error addFile(const std::string &Path);

  Profile &Counts;
  std::set<std::uint64_t> KnownHashes;
  bool HasCounts = false; ///< Some module that ran has counts, not flags.
  std::size_t ModulesMet = 0;
};

Adder::Adder(Profile &Counts) : Counts(Counts) {
  for (const Build &Image : Counts.Builds) {
    for (const ModuleCounts &Module : Image.Modules) {
      KnownHashes.insert(Module.Hash);
      HasCounts |= Module.CounterWidth != 1;
    }
  }
}

Error Adder::addFile(const std::string &Path) {
  Build Idle;
  Idle.Path = Path;
  Idle.Profile = "--built";
  if (Error Failure = forEachModule(Path, [&](const FoundModule &Found) {
        ++ModulesMet;
        if (!KnownHashes.insert(Found.Header.Hash).second)
          return;
        // All zeros are valid as counts and as flags. Use the profile's kind,
        // or the inline functions that both have would lose their counts.
        Idle.Modules.push_back(
            {.Hash = Found.Header.Hash,
             .CounterWidth = HasCounts ? 8U : 1U,
             .Payload = Found.Payload,
             .Counters = std::vector<std::uint64_t>(Found.Header.CounterCount),
             .Version = Found.Header.Version});
      }))
    return Failure;
  if (!Idle.Modules.empty())
    Counts.Builds.push_back(std::move(Idle));
  return Error::success();
}

Error Adder::addPath(const std::string &Path) {
  std::set<std::string> Files{Path};
  if (sys::fs::is_directory(Path))
    if (Error Failure = filesBelow(Path).moveInto(Files))
      return Failure;
  ModulesMet = 0;
  for (const std::string &File : Files)
    if (Error Failure = addFile(File))
      return Failure;
  if (ModulesMet == 0)
    return createStringError(Path + ": holds no code that profcc compiled");
  return Error::success();
}

} // namespace

Error addBuiltCode(Profile &Counts, ArrayRef<std::string> Paths) {
  Adder Adding(Counts);
  for (const std::string &Path : Paths)
    if (Error Failure = Adding.addPath(Path))
      return Failure;
  return Error::success();
}

} // namespace profcc
