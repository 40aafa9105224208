// Finds the *stops*: the instructions after which control may not go on exactly
// once. A callee may exit, throw, longjmp, fork or block until it is killed.
// Volatile and atomic accesses are stops too, because a loop that waits for
// another thread must have one, and because they are how code touches memory
// that may fault. Flow is conserved everywhere else.

#ifndef PROFCC_INSTRUMENT_ANALYSIS_STOPS_H
#define PROFCC_INSTRUMENT_ANALYSIS_STOPS_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <vector>

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
class Module;
class TargetLibraryInfo;
} // namespace llvm

namespace profcc {

using LibraryInfoGetter =
    llvm::function_ref<const llvm::TargetLibraryInfo &(llvm::Function &)>;

/// Whether I is a stop for all that can be told without looking at a callee.
bool mayBeStop(const llvm::Instruction &I);

/// Whether F is declared here and belongs to the C or C++ implementation, so
/// that it is not counted and its attributes can be believed.
bool isLibraryFunction(const llvm::Function &F,
                       const llvm::TargetLibraryInfo &Library);

/// One block of each cycle of F that control cannot leave.
std::vector<const llvm::BasicBlock *> endlessLoops(const llvm::Function &F);

/// Knows what the functions of a module can do to their callers.
class Stops {
public:
  Stops(llvm::Module &M, LibraryInfoGetter LibraryFor);

  bool isStop(const llvm::Instruction &I) const;

  /// Whether control may go on from I on another thread, as a fiber's does.
  bool mayChangeThread(const llvm::Instruction &I) const;

private:
  using FunctionSet = llvm::DenseSet<const llvm::Function *>;
  using Test = bool (Stops::*)(const llvm::Instruction &) const;

  void dropThoseThat(Test Fails, FunctionSet &Functions, llvm::Module &M) const;

  FunctionSet Returning; ///< They always return once.
  FunctionSet Staying;   ///< If they return, they do so on the same thread.
};

} // namespace profcc

#endif
