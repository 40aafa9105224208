// Refuses a program that counts through %gs and also has its own use for it.

#ifndef PROFCC_DRIVER_COMMAND_SEGMENTCHECK_H
#define PROFCC_DRIVER_COMMAND_SEGMENTCHECK_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace profcc {

/// Searches a program that has just been linked with these arguments, and the
/// shared libraries that it needs. A program that is refused is removed.
llvm::Error checkSegment(llvm::StringRef Program,
                         llvm::ArrayRef<const char *> LinkerArguments);

} // namespace profcc

#endif
