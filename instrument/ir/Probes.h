// Takes the probes out of a module, and remembers where they were. Outline.h
// says what probes are.

#ifndef PROFCC_INSTRUMENT_IR_PROBES_H
#define PROFCC_INSTRUMENT_IR_PROBES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/ValueHandle.h"

#include <vector>

namespace llvm {
class Function;
class Instruction;
class Module;
} // namespace llvm

namespace profcc {

struct Outline;

/// One probe can have several sites in a function, as when two calls use the
/// same default argument.
struct ProbeSite {
  std::uint32_t Probe = 0;
  llvm::Instruction *Next = nullptr; ///< The instruction that followed it.
  llvm::WeakTrackingVH Tested;       ///< The value that a branch's was on.
  /// Tested is the result of a recursive tail call that has too many arguments
  /// to be relayed. To count it would make the stack grow with the recursion.
  bool IsOmitted = false;
};

/// Each function's sites are in the order of their probes.
using ProbeSites =
    llvm::DenseMap<const llvm::Function *, std::vector<ProbeSite>>;

/// Syntax is null for a module without probes.
ProbeSites takeProbes(llvm::Module &M, const Outline *Syntax);

/// What a condition's value goes through on its way to a branch: returns
/// whether I is nonzero just when V is (true) or just when V is not (false).
std::optional<bool> agreesWith(const llvm::Instruction &I,
                               const llvm::Value *V);

} // namespace profcc

#endif
