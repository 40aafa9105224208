// Looks at machine code as the back end writes it out.
//
// Clang builds the back end's pipeline itself, and takes no passes for it. But
// it asks LLVM's registry of targets for the pass that prints the code, and
// that pass takes observers. So the registry's entry is replaced for one use.

#ifndef PROFCC_INSTRUMENT_COST_BACKEND_H
#define PROFCC_INSTRUMENT_COST_BACKEND_H

#include <functional>

namespace llvm {
class GlobalVariable;
class MachineFunction;
class Module;
} // namespace llvm

namespace profcc {

struct BackEndObserver {
  /// For each function, when its code is final but not yet written.
  std::function<void(llvm::MachineFunction &)> OnFunction;
  /// After the last. It may add one variable to the module and return it, to
  /// have it written too.
  std::function<llvm::GlobalVariable *()> AtEnd;
};

/// Observes the next back end that this process starts, which must be for M.
void observeBackEnd(llvm::Module &M, BackEndObserver Observer);

} // namespace profcc

#endif
