// The ordinary calls that instrumented code makes into the runtime.

#ifndef PROFCC_INSTRUMENT_RUNTIMECALLS_H
#define PROFCC_INSTRUMENT_RUNTIMECALLS_H

namespace llvm {
class Constant;
class Function;
class Instruction;
class Module;
} // namespace llvm

namespace profcc {

/// Adds one to a counter, in a third of the bytes that doing it inline takes.
void callToCount(llvm::Constant *Static, llvm::Instruction *Before);

/// Makes main blind to a leading `-llvmprof-output FILE`.
void hideRuntimeArguments(llvm::Function &Main);

/// Lets ifunc resolvers, and all that they call, count during relocation.
void announceResolvers(llvm::Module &M);

/// Shows a link-time optimiser that the module needs the runtime, which it
/// cannot see in inline assembly.
void requireRuntime(llvm::Module &M);

} // namespace profcc

#endif
