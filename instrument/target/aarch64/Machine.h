// The instructions that count on AArch64.

#ifndef PROFCC_INSTRUMENT_TARGET_AARCH64_MACHINE_H
#define PROFCC_INSTRUMENT_TARGET_AARCH64_MACHINE_H

#include "instrument/target/Machine.h"

namespace profcc::aarch64 {

std::unique_ptr<Emitter> makeEmitter(const llvm::Function &F, bool InProgram);

/// Emitter::increment.
void addOneAt(llvm::Value *Counter, llvm::Instruction *Before);

/// Has the module install its signal handlers through the runtime.
void redirectSignalCalls(llvm::Module &M);

} // namespace profcc::aarch64

#endif
