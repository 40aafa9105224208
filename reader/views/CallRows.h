// The rows of the callers view: calls of the source, joined with what they
// cost.

#ifndef PROFCC_READER_VIEWS_CALLROWS_H
#define PROFCC_READER_VIEWS_CALLROWS_H

#include "reader/calls/InclusiveCost.h"
#include "reader/calls/StackEdges.h"
#include "reader/model/Qualifiers.h"

#include <optional>

namespace profcc {

/// The calls that one site made to one function.
struct CallRow {
  const Function *Caller = nullptr;
  SourceLine Where;
  /// A linkage name. Empty for indirect calls whose targets are not known.
  llvm::StringRef Callee;
  const Function *Target = nullptr; ///< The callee, if it is counted.
  std::uint64_t Count = 0;
  Qualifiers Qualified;
  bool Indirect = false;
  bool Recursive = false;
  /// Only samples show these calls, so they have no Count.
  bool IsSampled = false;
  /// The inclusive cost or work of the calls, or their price if the callee is
  /// not counted. Nothing if that is not known.
  std::optional<CostRange> Inclusive;
  /// What is left, after optimisation, of all the calls that the line makes to
  /// this callee. Null if the callee is counted or no call is left.
  const UncountedCall *Optimised = nullptr;
};

/// Refers to the model, which must outlive it.
class CallRows {
public:
  CallRows(const Model &M, Measure By);

  /// Site must be an element of Caller.Calls.
  CallRow rowOf(const Function &Caller, const Call &Site) const;

  /// The calls in the source of Caller, and then those that only the compiler
  /// makes, such as of memcpy to copy a structure.
  std::vector<CallRow> madeBy(const Function &Caller) const;

  /// The calls of Target through pointers that samples show and counts do not.
  std::vector<CallRow> sampledCallsOf(const Function &Target) const;

  const InclusiveCost &inclusive() const { return *Inclusive; }

private:
  CallRow rowOf(const StackEdge &Edge) const;
  void addSampled(const Function &Caller, std::vector<CallRow> &Rows) const;

  const Model &M;
  std::unique_ptr<InclusiveCost> Inclusive;
  std::vector<StackEdge> Edges; ///< Of the sampled stacks.
};

} // namespace profcc

#endif
