#include "driver/command/Installation.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace profcc {

static Expected<std::string> findInPrefix(StringRef File) {
  std::string Self = sys::fs::getMainExecutable("profcc", nullptr);
  SmallString<128> Path = sys::path::parent_path(sys::path::parent_path(Self));
  sys::path::append(Path, File);
  if (!sys::fs::exists(Path))
    return createStringError("the installation is incomplete: there is no " +
                             Path);
  return Path.str().str();
}

const char *clangPath() { return PROFCC_CLANG; }

const char *profccVersion() { return PROFCC_VERSION; }

Expected<std::string> findRuntime() {
  return findInPrefix("lib/profcc/libprofcc_rt.a");
}

Expected<std::string> findProfread() { return findInPrefix("bin/profread"); }

} // namespace profcc
