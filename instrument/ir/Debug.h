// Lets a developer see what the stages do:
//   profcc -mllvm -profcc-debug     traces each decision
//   profcc -mllvm -profcc-stats     prints each ALWAYS_ENABLED_STATISTIC
//
// LLVM's own -debug-only and -stats work only if LLVM itself was built with
// assertions, and packaged builds are not.

#ifndef PROFCC_INSTRUMENT_IR_DEBUG_H
#define PROFCC_INSTRUMENT_IR_DEBUG_H

#include "llvm/ADT/Statistic.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/raw_ostream.h"

/// Like LLVM_DEBUG, but it can be switched on in every build.
#define PROFCC_DEBUG(...)                                                      \
  do {                                                                         \
    if (::profcc::isDebugging()) {                                             \
      ::llvm::dbgs() << DEBUG_TYPE ": ";                                       \
      __VA_ARGS__;                                                             \
    }                                                                          \
  } while (false)

namespace profcc {

bool isDebugging();

/// If statistics were asked for, prints them and sets them back to zero.
void printStatistics();

} // namespace profcc

#endif
