// Tells the analyses what the library's functions can do.

#ifndef PROFCC_INSTRUMENT_IR_LIBRARYATTRIBUTES_H
#define PROFCC_INSTRUMENT_IR_LIBRARYATTRIBUTES_H

#include "instrument/ir/Stages.h"

namespace profcc {

/// Gives the declarations of functions such as strlen the attributes that LLVM
/// knows them to have. Without those, every call to one would be a stop. The
/// optimiser does the same, but after the mark stage, and not at -O0.
void addLibraryAttributes(llvm::Module &M,
                          llvm::FunctionAnalysisManager &Analyses);

} // namespace profcc

#endif
