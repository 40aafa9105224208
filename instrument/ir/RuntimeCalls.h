// The ordinary calls that instrumented code makes into the runtime.

#ifndef PROFCC_INSTRUMENT_IR_RUNTIMECALLS_H
#define PROFCC_INSTRUMENT_IR_RUNTIMECALLS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
class Instruction;
class Module;
class Type;
class Value;
} // namespace llvm

namespace profcc {

/// Declares a function of the runtime, which neither throws nor fails to
/// return.
llvm::Function *declareInRuntime(llvm::Module &M, llvm::StringRef Name,
                                 llvm::Type *Result,
                                 llvm::ArrayRef<llvm::Type *> Parameters = {});

/// Makes main blind to a leading `-llvmprof-output FILE`.
void hideRuntimeArguments(llvm::Function &Main);

/// Has the runtime add an i64 to the running thread's copy of a static counter.
void addByCall(llvm::Value *Static, llvm::Value *Amount,
               llvm::Instruction *Before);

/// Lets ifunc resolvers, and all that they call, count during relocation.
void announceResolvers(llvm::Module &M);

/// Has the linker bring in the part of the runtime that defines a symbol. A
/// link-time optimiser cannot see the names that inline assembly uses.
void requireSymbol(llvm::Module &M, const char *Name);

} // namespace profcc

#endif
