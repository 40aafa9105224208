// Lets clang's driver plan the jobs of a command line, and runs them with
// profcc's changes.

#ifndef PROFCC_DRIVER_COMMAND_BUILD_H
#define PROFCC_DRIVER_COMMAND_BUILD_H

#include "driver/command/Arguments.h"

namespace profcc {

/// For --prof-run: says that the command must link a program.
struct WantedProgram {
  /// The path to use if the command has no -o. It is set to the one used.
  std::string Path;
};

/// Returns the exit status that clang would. Clang's diagnostics have been
/// printed by then.
llvm::Expected<int> build(const CommandLine &Line,
                          WantedProgram *Program = nullptr);

} // namespace profcc

#endif
