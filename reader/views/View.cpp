#include "reader/views/View.h"

#include "reader/model/CostLimits.h"

using namespace llvm;

namespace profcc {

std::vector<Note> View::notesOnMeasure() const {
  return measure() == Measure::Cost ? notesOnCost(M, Functions)
                                    : std::vector<Note>();
}

} // namespace profcc
