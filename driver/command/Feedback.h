// The profiles that --prof-guide and --prof-use feed back into a compile.

#ifndef PROFCC_DRIVER_COMMAND_FEEDBACK_H
#define PROFCC_DRIVER_COMMAND_FEEDBACK_H

#include "driver/command/Arguments.h"

namespace profcc {

/// The distinct profiles that the compile depends on.
std::vector<std::string> profilesOf(const Settings &Wanted);

/// Fails unless Path is a profile with counts. What goes wrong later, while the
/// loader decodes functions, is handed to Report.
llvm::Expected<Options::ProfileLoader>
openProfile(const std::string &Path, std::function<void(llvm::Error)> Report);

} // namespace profcc

#endif
