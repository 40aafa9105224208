// Who calls a function. What it calls is in Function::Calls.

#ifndef PROFCC_READER_CALLS_CALLGRAPH_H
#define PROFCC_READER_CALLS_CALLGRAPH_H

#include "reader/model/Model.h"

namespace profcc {

struct Caller {
  const Function *From = nullptr;
  const Call *Site = nullptr; ///< Only a flag if From is RanOnly.
};

/// Refers to the model, which must outlive it.
class CallGraph {
public:
  explicit CallGraph(const Model &M);

  /// Every direct call of F, made or not, and the indirect calls that are known
  /// to have reached it, in the order of the callers.
  llvm::ArrayRef<Caller> callersOf(const Function &F) const;

  /// The entries that no counted call explains: those through a pointer whose
  /// targets were not recorded, from code that is not instrumented, or from a
  /// RanOnly function. If F is RanOnly, whether it ran although none of its
  /// direct calls did.
  std::uint64_t unexplainedEntries(const Function &F) const;

private:
  const Model &M;
  std::vector<Caller> Callers;     ///< Grouped by callee.
  std::vector<std::size_t> Starts; ///< Of each callee's group.
};

/// Whether F made indirect calls whose targets are unknown because it was built
/// without --prof-detail.
bool lacksCallTargets(const Function &F);
bool lacksCallTargets(const Model &M);

/// What a view of calls says if so.
Note noteOfMissingTargets();

} // namespace profcc

#endif
