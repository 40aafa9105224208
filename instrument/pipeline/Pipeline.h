// Hooks the instrumenter into LLVM's pass pipelines.

#ifndef PROFCC_INSTRUMENT_PIPELINE_PIPELINE_H
#define PROFCC_INSTRUMENT_PIPELINE_PIPELINE_H

#include "instrument/ir/Options.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace profcc {

/// Makes the default pipelines of Builder instrument the one module that they
/// run on, unless it is instrumented already. The module should carry value
/// names and at least location-tracking debug info. Warnings and errors go to
/// its LLVMContext.
void registerPasses(llvm::PassBuilder &Builder, const Options &Wanted);

/// Lets a textual pipeline, such as opt's, run each stage by its name:
/// profcc-mark, profcc-tidy, profcc-place and profcc-lower. NameOfAll runs them
/// all at once, and must outlive Builder.
void registerPassNames(llvm::PassBuilder &Builder, llvm::StringRef NameOfAll);

/// Lets a linker's optimiser leave fewer checks for a new thread in code that
/// is counted already. The code is right without this too.
void registerLinkTimePasses(llvm::PassBuilder &Builder);

} // namespace profcc

#endif
