// Runs clang's compile jobs in this process, with the instrumenter's passes.

#ifndef PROFCC_DRIVER_COMMAND_COMPILE_H
#define PROFCC_DRIVER_COMMAND_COMPILE_H

#include "driver/command/Arguments.h"
#include "driver/command/SavedBitcode.h"

namespace profcc {

/// Serves all the compile jobs of one command, one after the other.
struct Compiler {
  explicit Compiler(const Settings &Wanted) : Wanted(Wanted) {}

  /// Runs a `clang -cc1` line, prints its diagnostics and returns its status.
  int run(llvm::ArrayRef<const char *> Arguments);

  const Settings &Wanted;
  /// Folders of system headers, besides those that a job searches.
  std::vector<std::string> SystemFolders;
  /// The command goes on to link the objects into a program.
  bool ForProgram = false;
  /// It goes on to link them into a shared library.
  bool ForLibrary = false;
  /// The command has -x.
  bool NamesLanguage = false;
  /// A lone job is quicker if it leaves its memory to the end of the process.
  bool FreeMemory = false;
  /// Filled for --prof-save-bitcode.
  SavedBitcode Bitcode;
};

} // namespace profcc

#endif
