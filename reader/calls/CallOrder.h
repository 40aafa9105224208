// Orders functions from the top of the call graph down, recursion or not.

#ifndef PROFCC_READER_CALLS_CALLORDER_H
#define PROFCC_READER_CALLS_CALLORDER_H

#include "reader/calls/CallGraph.h"

namespace profcc {

/// Whether the site made a known number of calls to a function of the profile.
inline bool isCountedCall(const Function &Caller, const Call &Site) {
  return !Caller.RanOnly && Site.Count && Site.Target != NoFunction;
}

/// All functions of the model. A counted call goes from an earlier function to
/// a later one, except for the calls that close a cycle: with `value` called by
/// `main` and by `array`, which `value` calls, the order is main, value, array.
std::vector<const Function *> orderTopDown(const Model &M,
                                           const CallGraph &Calls);

} // namespace profcc

#endif
