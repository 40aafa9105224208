// With -save-temps, clang makes three jobs of one: a.c to a.i, a.i to a.bc, and
// a.bc to a.s. The counters are added in the last, which has neither the syntax
// tree nor the macros that the report is made from. So profcc has that job
// start from a.c again. The user gets the same files, and the same report as
// without the option.

#ifndef PROFCC_DRIVER_COMMAND_SAVEDTEMPORARIES_H
#define PROFCC_DRIVER_COMMAND_SAVEDTEMPORARIES_H

#include "llvm/ADT/ArrayRef.h"

namespace clang::driver {
class Command;
} // namespace clang::driver

namespace profcc {

/// Compiles are the `-cc1` jobs of a command, in their order.
void compileFromSources(llvm::ArrayRef<clang::driver::Command *> Compiles);

} // namespace profcc

#endif
