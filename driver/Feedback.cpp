#include "driver/Feedback.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"

using namespace llvm;

namespace profcc {

std::vector<std::string> profilesOf(const Settings &Wanted) {
  std::vector<std::string> Paths;
  for (const std::string &Path : {Wanted.Guide, Wanted.Use})
    if (!Path.empty() && !is_contained(Paths, Path))
      Paths.push_back(Path);
  return Paths;
}

Expected<Options::ProfileLoader> openProfile(const std::string &Path,
                                             std::function<void(Error)>) {
  return createFileError(Path,
                         createStringError("profiles cannot be read yet"));
}

Error appendFingerprint(StringRef Profile, StringRef Output) {
  ErrorOr<MD5::MD5Result> Hash = sys::fs::md5_contents(Profile);
  if (!Hash)
    return createFileError(Profile, Hash.getError());
  std::error_code Code;
  raw_fd_ostream Out(Output.empty() ? "-" : Output, Code, sys::fs::OF_Append);
  if (Code)
    return createFileError(Output, Code);
  Out << "# 1 \"";
  Out.write_escaped(Profile) << "\"\n/* " << Hash->digest() << " */\n";
  return Error::success();
}

} // namespace profcc
