// --prof-run: from source to report in one command.

#ifndef PROFCC_DRIVER_COMMAND_PROFILEDRUN_H
#define PROFCC_DRIVER_COMMAND_PROFILEDRUN_H

#include "driver/command/Arguments.h"

namespace profcc {

/// Builds the program, runs it into a fresh profile and prints the report.
/// Returns the program's exit status, or the build's if that failed. If a
/// signal ended the program, the same signal ends this process.
llvm::Expected<int> buildAndRun(const CommandLine &Line);

} // namespace profcc

#endif
