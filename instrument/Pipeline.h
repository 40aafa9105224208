// Hooks the instrumenter into LLVM's pass pipelines.

#ifndef PROFCC_INSTRUMENT_PIPELINE_H
#define PROFCC_INSTRUMENT_PIPELINE_H

#include "instrument/Options.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace profcc {

/// Makes the default pipelines of Builder instrument the one module that they
/// run on, unless it is instrumented already. The module should carry value
/// names and at least location-tracking debug info. Warnings and errors go to
/// its LLVMContext.
void registerPasses(llvm::PassBuilder &Builder, const Options &Wanted);

/// Lets a textual pipeline run all stages at once under a name that outlives
/// Builder.
void registerPassName(llvm::PassBuilder &Builder, llvm::StringRef Name);

} // namespace profcc

#endif
