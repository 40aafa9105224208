// What the back end for each processor writes out in place, where another would
// call the C library.

#ifndef PROFCC_INSTRUMENT_COST_EXPANSIONS_H
#define PROFCC_INSTRUMENT_COST_EXPANSIONS_H

namespace llvm {
class Function;
} // namespace llvm

namespace profcc {

struct Expansions {
  /// The most bytes for memcpy and memmove, memset, memcmp and bcmp.
  unsigned Copy = 0, Set = 0, Order = 0, Equality = 0;
  bool Rounds = false; ///< There are instructions for floor and its kin.
  bool Fuses = false;  ///< There is one for fma.
};

Expansions expansionsIn(const llvm::Function &F);

} // namespace profcc

#endif
