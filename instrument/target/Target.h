// The targets that the instrumenter and the runtime can count on.

#ifndef PROFCC_INSTRUMENT_TARGET_TARGET_H
#define PROFCC_INSTRUMENT_TARGET_TARGET_H

#include "llvm/Support/Error.h"

namespace profcc {

/// An error names the target and says what is supported.
llvm::Error checkTarget(llvm::StringRef Triple);

} // namespace profcc

#endif
