// Finds a module's aliases, and what it does with the addresses of functions.

#ifndef PROFCC_INSTRUMENT_DESCRIBE_DESCRIBELINKAGE_H
#define PROFCC_INSTRUMENT_DESCRIBE_DESCRIBELINKAGE_H

#include "format/description/Description.h"
#include "format/description/Linkage.h"

namespace llvm {
class Module;
} // namespace llvm

namespace profcc {

/// M must not have been optimised since Functions were described. The result's
/// strings point into M.
LinkageDescription
describeLinkage(const llvm::Module &M,
                llvm::ArrayRef<FunctionDescription> Functions);

} // namespace profcc

#endif
