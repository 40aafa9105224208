// Recognises the functions of the C and C++ libraries.

#ifndef PROFCC_INSTRUMENT_ANALYSIS_LIBRARY_H
#define PROFCC_INSTRUMENT_ANALYSIS_LIBRARY_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class Function;
class TargetLibraryInfo;
} // namespace llvm

namespace profcc {

/// Says which names mean the library's functions inside a given function. That
/// depends on how it was compiled, for example with -fno-builtin.
using LibraryInfoGetter =
    llvm::function_ref<const llvm::TargetLibraryInfo &(llvm::Function &)>;

/// The answer of LibraryFor for a function that uses Callee, or null if no
/// function does.
const llvm::TargetLibraryInfo *libraryOfCaller(llvm::Function &Callee,
                                               LibraryInfoGetter LibraryFor);

/// Whether F is declared here and belongs to the C or C++ implementation, so
/// that it is not counted and its attributes can be believed.
bool isLibraryFunction(const llvm::Function &F,
                       const llvm::TargetLibraryInfo &Library);

/// Whether F is malloc, operator new or the like, and defined elsewhere. A
/// program may replace these, and its own version may exit when memory runs
/// out. This needs the attributes that addLibraryAttributes gives.
bool isAllocator(const llvm::Function &F);

} // namespace profcc

#endif
