// What profcc adds to a link.

#ifndef PROFCC_DRIVER_COMMAND_LINK_H
#define PROFCC_DRIVER_COMMAND_LINK_H

#include "driver/command/Arguments.h"

namespace clang::driver {
class Command;
class Compilation;
class Driver;
} // namespace clang::driver

namespace profcc {

/// Whether a link makes a program, and not a library or another object.
bool linksProgram(const clang::driver::Command &Link);

/// Whether it makes a shared library.
bool linksLibrary(const clang::driver::Command &Link);

/// Gives a link the runtime archive and the path of --prof-output. A
/// relocatable link gets neither, since its result is linked again.
llvm::Error addRuntime(clang::driver::Compilation &Plan,
                       clang::driver::Command &Link, const Settings &Wanted);

/// Says so if an object or archive of the link needs another release's runtime.
void explainFailedLink(const clang::driver::Driver &Clang,
                       const clang::driver::Command &Link);

} // namespace profcc

#endif
