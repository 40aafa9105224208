// Inclusive cost with samples: what their stacks say.

#ifndef PROFCC_READER_CALLS_SAMPLEDCOSTS_H
#define PROFCC_READER_CALLS_SAMPLEDCOSTS_H

#include "reader/calls/InclusiveCost.h"

namespace profcc {

/// The amounts in Stacks are of the measure By.
std::unique_ptr<InclusiveCost> costsOfStacks(const Model &M, Measure By,
                                             StackTree Stacks);

} // namespace profcc

#endif
