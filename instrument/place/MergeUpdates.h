// Merges the copies of an update that unrolling has left in a block.

#ifndef PROFCC_INSTRUMENT_PLACE_MERGEUPDATES_H
#define PROFCC_INSTRUMENT_PLACE_MERGEUPDATES_H

namespace llvm {
class Function;
} // namespace llvm

namespace profcc {

/// Where constant amounts are added to one counter several times in a block,
/// with no stop between them, adds their sum once.
void mergeUpdates(llvm::Function &F);

} // namespace profcc

#endif
