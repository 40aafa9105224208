#include "reader/calls/CallGraph.h"

#include <numeric>

using namespace llvm;

namespace profcc {

CallGraph::CallGraph(const Model &M) : M(M), Starts(M.Functions.size() + 1) {
  for (const Function &F : M.Functions)
    for (const Call &C : F.Calls)
      if (C.Target != NoFunction)
        ++Starts[C.Target];
  std::partial_sum(Starts.begin(), Starts.end(), Starts.begin());

  // Filling each group from its end moves its cursor back to its start.
  Callers.resize(Starts.back());
  for (const Function &F : reverse(M.Functions))
    for (const Call &C : reverse(F.Calls))
      if (C.Target != NoFunction)
        Callers[--Starts[C.Target]] = {&F, &C};
}

ArrayRef<Caller> CallGraph::callersOf(const Function &F) const {
  FunctionId Id = M.idOf(F);
  return ArrayRef(Callers).slice(Starts[Id], Starts[Id + 1] - Starts[Id]);
}

std::uint64_t CallGraph::unexplainedEntries(const Function &F) const {
  std::uint64_t Left = F.Entries;
  for (const Caller &C : callersOf(F))
    if (F.RanOnly || !C.From->RanOnly)
      Left -= std::min(Left, C.Site->Count);
  return Left;
}

bool lacksCallTargets(const Function &F) {
  return !F.HasDetail && !F.RanOnly && any_of(F.Calls, [](const Call &C) {
    return C.Callee.empty() && C.Count != 0;
  });
}

bool lacksCallTargets(const Model &M) {
  return any_of(M.Functions,
                [](const Function &F) { return lacksCallTargets(F); });
}

Note noteOfMissingTargets() {
  return {"no-call-targets",
          "the targets of indirect and virtual calls are unknown; "
          "compile with --prof-detail to record them"};
}

} // namespace profcc
