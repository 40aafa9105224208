// Finds the calls that may return on another thread, as they do when a
// scheduler moves a fiber or a coroutine.

#ifndef PROFCC_INSTRUMENT_ANALYSIS_THREADCHANGES_H
#define PROFCC_INSTRUMENT_ANALYSIS_THREADCHANGES_H

#include "instrument/analysis/FunctionSet.h"

namespace profcc {

class Stops;

class ThreadChanges {
public:
  ThreadChanges(const llvm::Module &M, const Stops &Stopping);

  /// Whether control may go on from I on another thread.
  bool mayChangeThread(const llvm::Instruction &I) const;

private:
  FunctionSet Staying; ///< If they return, they do so on the same thread.
};

} // namespace profcc

#endif
