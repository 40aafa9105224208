// What a function costs together with all that it calls: the cost of whatever
// ran while it was on the stack.
//
// Counts alone do not tell that. If `a` and `b` both call `scan`, either may
// have all of the loop in `scan`. So without samples each figure is a range
// that is proven (BoundedCosts.h). With samples, it is what their stacks say
// (SampledCosts.h). Every view and export asks this class, which chooses.

#ifndef PROFCC_READER_CALLS_INCLUSIVECOST_H
#define PROFCC_READER_CALLS_INCLUSIVECOST_H

#include "reader/calls/CostRange.h"
#include "reader/calls/StackTree.h"
#include "reader/model/Measure.h"

#include <memory>

namespace profcc {

/// Fails if all the functions record only whether they ran, and so have no
/// cost. Output names what was asked for, as in "a tree of calls".
llvm::Error checkHasCounts(FunctionList Functions, llvm::StringRef Output);

/// Refers to the model, which must outlive it. Answers are worked out when they
/// are first asked for, so only one thread at a time may ask.
class InclusiveCost {
public:
  /// With another measure, "cost" means that one throughout.
  static std::unique_ptr<InclusiveCost> of(const Model &M, Measure By);
  virtual ~InclusiveCost() = default;

  Measure measure() const { return By; }
  /// If so, the two ends of each range are equal, and are estimates.
  virtual bool isSampled() const = 0;

  /// What one of the functions spends in calling another is counted once.
  virtual CostRange ofFunctions(FunctionList Functions) const = 0;
  CostRange ofFunction(const Function &F) const { return ofFunctions(&F); }
  /// The part of the callee's figure that falls to Site, an element of
  /// Caller.Calls. A call of a function that is running already gets nothing,
  /// since the call that began the recursion has it all.
  virtual CostRange ofCall(const Function &Caller, const Call &Site) const = 0;
  /// The part that falls to no call that names F: all of it for `main`.
  virtual CostRange ofUnexplained(const Function &F) const = 0;
  /// Whether the callee is known to have been running at all of these calls.
  virtual bool isRecursive(const Function &Caller, const Call &Site) const = 0;

  /// All the cost of the profile, once. Without samples, a stack has only what
  /// is proven to be its own, and the rest is under UnknownCallers.
  virtual const StackTree &stacks() const = 0;
  /// The most that a frame of this function can have with all under it, or
  /// nothing if its frames have all their cost already.
  virtual std::optional<std::uint64_t> mostOnStack(const Callee &) const = 0;

protected:
  InclusiveCost(const Model &M, Measure By) : M(M), By(By) {}

  const Model &M;
  Measure By;
};

/// Says how to get the real figure, for an output that shows a wide range.
Note noteOnWideRanges();
/// Whether the range spans more than a twentieth of the whole.
bool isWide(CostRange Range, double Whole);
/// What an output of stacks must say of them. Empty if they are exact.
std::vector<Note> notesOnStacks(const InclusiveCost &Costs);

} // namespace profcc

#endif
