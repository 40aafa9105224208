// Inclusive cost without samples: what the call graph proves.

#ifndef PROFCC_READER_CALLS_BOUNDEDCOSTS_H
#define PROFCC_READER_CALLS_BOUNDEDCOSTS_H

#include "reader/calls/InclusiveCost.h"

namespace profcc {

std::unique_ptr<InclusiveCost> boundCosts(const Model &M, Measure By);

} // namespace profcc

#endif
