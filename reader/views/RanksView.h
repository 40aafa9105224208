// `profread ranks`: what each rank of an MPI job did, and where they differ.

#ifndef PROFCC_READER_VIEWS_RANKSVIEW_H
#define PROFCC_READER_VIEWS_RANKSVIEW_H

#include "reader/profile/DividedProfile.h"
#include "reader/views/ThreadsView.h"

namespace profcc {

/// Calls Solve with one model for each rank in turn. It must leave the model's
/// functions where they are.
llvm::Error showRanks(const DividedProfile &Counts, const ShareOwners &Ranks,
                      Solver Solve, const ViewOptions &Options,
                      const Terminal &Out);

} // namespace profcc

#endif
