// Finds the functions that have a property only if all their callees have it.

#ifndef PROFCC_INSTRUMENT_ANALYSIS_FUNCTIONSET_H
#define PROFCC_INSTRUMENT_ANALYSIS_FUNCTIONSET_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class Function;
class Instruction;
class Module;
} // namespace llvm

namespace profcc {

using FunctionSet = llvm::DenseSet<const llvm::Function *>;

/// Removes from Functions each one that holds an instruction for which Test is
/// true. Test may ask whether a callee is in Functions: the calls to a function
/// are tested again once it is removed. Recursion alone removes nothing.
void removeThoseWith(llvm::function_ref<bool(const llvm::Instruction &)> Test,
                     FunctionSet &Functions, const llvm::Module &M);

/// Whether the body that we see is the one that will run, or one that the
/// one-definition rule makes equivalent.
bool hasFinalBody(const llvm::Function &F);

/// Whether the optimiser draws conclusions from the body that we see, and may
/// inline it. It does so for a function that a shared library exports too.
bool hasTrustedBody(const llvm::Function &F);

} // namespace profcc

#endif
