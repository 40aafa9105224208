// Runs a `clang -cc1` line in this process, as the clang executable would.

#ifndef PROFCC_DRIVER_COMMAND_FRONTEND_H
#define PROFCC_DRIVER_COMMAND_FRONTEND_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace profcc {

struct Outline;

/// Sets up a compiler for the line and returns what Use makes of it. If the
/// line is wrong, prints why and returns false.
bool withCompiler(llvm::ArrayRef<const char *> Arguments,
                  llvm::function_ref<bool(clang::CompilerInstance &)> Use);

/// Does the compiler's job and returns whether it succeeded. If there is an
/// outline, it is filled in and the code gets its probes.
bool execute(clang::CompilerInstance &Clang, Outline *Syntax = nullptr);

/// Prints an error as the compiler's own. A job that is under way then fails.
void report(clang::CompilerInstance &Clang, llvm::Error Problem);

/// Compiles C that needs no headers into a data object without counters.
llvm::Error compileData(llvm::StringRef Source, llvm::StringRef Target,
                        const char *Object);

} // namespace profcc

#endif
