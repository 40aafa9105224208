// Tells the runtime of the processes that _Fork, syscall and clone make. They
// run no fork handlers, so the child would count in its parent's bank.

#ifndef PROFCC_INSTRUMENT_IR_RAWFORKS_H
#define PROFCC_INSTRUMENT_IR_RAWFORKS_H

namespace llvm {
class Function;
} // namespace llvm

namespace profcc {

/// Call it once F is marked, so that nothing is counted between such a call and
/// the runtime's. It adds no block.
void followRawForks(llvm::Function &F);

} // namespace profcc

#endif
