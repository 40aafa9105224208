// Finds the *stops*: the instructions after which control may not go on exactly
// once. A callee may exit, throw, longjmp, fork or block until it is killed.
// Volatile and atomic accesses are stops too, because a loop that waits for
// another thread must have one, and because they are how code touches memory
// that may fault. Flow is conserved everywhere else.

#ifndef PROFCC_INSTRUMENT_ANALYSIS_STOPS_H
#define PROFCC_INSTRUMENT_ANALYSIS_STOPS_H

#include "instrument/analysis/FunctionSet.h"
#include "instrument/analysis/Library.h"

#include <vector>

namespace llvm {
class BasicBlock;
} // namespace llvm

namespace profcc {

/// Whether I is a stop if nothing is known of the function that it calls.
bool mayBeStop(const llvm::Instruction &I);

/// One block of each cycle of F that control cannot leave.
std::vector<const llvm::BasicBlock *> endlessLoops(const llvm::Function &F);

/// Also knows which functions of a module always return, so that calls to them
/// are no stops. The library's functions need their attributes for that; see
/// addLibraryAttributes.
class Stops {
public:
  Stops(llvm::Module &M, LibraryInfoGetter LibraryFor);

  bool isStop(const llvm::Instruction &I) const;
  bool returnsOnce(const llvm::Function &F) const {
    return Returning.contains(&F);
  }

private:
  FunctionSet Returning;
};

} // namespace profcc

#endif
