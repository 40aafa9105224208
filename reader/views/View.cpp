#include "reader/views/View.h"

#include "reader/load/LineCosts.h"
#include "reader/model/CostLimits.h"

using namespace llvm;

namespace profcc {

std::vector<Note> View::notesOnMeasure() const {
  return measure() == Measure::Cost ? notesOnCost(M, Functions)
                                    : std::vector<Note>();
}

Error applyCostOptions(Model &M, const ViewOptions &Options) {
  if (!M.HasCosts && (Options.By == Measure::Cost || Options.FoldInlined))
    return createStringError(
        "the profile has no cost, since some of its code was built by an "
        "earlier profcc, with --prof-counters=covered or with "
        "--prof-placement=every-edge; rebuild it, or use --by=work");
  if (Options.FoldInlined)
    shareOutCharges(M, InlinedCode::FoldedIntoHolder);
  return Error::success();
}

} // namespace profcc
