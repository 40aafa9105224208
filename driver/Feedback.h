// The profiles that --prof-guide and --prof-use feed back into a compile.

#ifndef PROFCC_DRIVER_FEEDBACK_H
#define PROFCC_DRIVER_FEEDBACK_H

#include "driver/CommandLine.h"

namespace profcc {

/// The distinct profiles that the compile depends on.
std::vector<std::string> profilesOf(const Settings &Wanted);

/// Fails unless Path is a profile with counts. What goes wrong later, while the
/// loader decodes functions, is handed to Report.
llvm::Expected<Options::ProfileLoader>
openProfile(const std::string &Path, std::function<void(llvm::Error)> Report);

/// Adds the profile's name and a hash of its contents to preprocessed source.
/// A compiler cache does not know profcc's options, but it hashes that text and
/// watches the files that its line markers name. An empty Output, or "-", is
/// standard output.
llvm::Error appendFingerprint(llvm::StringRef Profile, llvm::StringRef Output);

} // namespace profcc

#endif
