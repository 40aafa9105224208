// Decides where a function looks up its thread's bank.
//
// A call may come back on another thread, as fibers do, so an address is good
// only until the next call. Between calls it is worth a register where control
// probably has it already and will probably need it again.

#ifndef PROFCC_INSTRUMENT_BANKADDRESSES_H
#define PROFCC_INSTRUMENT_BANKADDRESSES_H

#include "instrument/Stages.h"

namespace llvm {
class Constant;
class Value;
} // namespace llvm

namespace profcc {

class Stops;

/// Returns, for each update in F, the address in the bank that matches Static.
llvm::DenseMap<const llvm::Instruction *, llvm::Value *>
findBankAddresses(llvm::Function &F, llvm::Constant *Static,
                  const Stops &Stopping,
                  llvm::FunctionAnalysisManager &Analyses);

} // namespace profcc

#endif
