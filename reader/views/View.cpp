#include "reader/views/View.h"

#include "reader/model/CostLimits.h"
#include "reader/model/TimeFindings.h"

using namespace llvm;

namespace profcc {

std::vector<Note> View::notesOnMeasure() const {
  if (infoOf(measure()).IsSampled)
    return notesOnTime(M);
  return measure() == Measure::Cost ? notesOnCost(M, Functions)
                                    : std::vector<Note>();
}

} // namespace profcc
