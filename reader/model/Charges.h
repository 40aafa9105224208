// The records from which the instructions and the cost of a model follow.

#ifndef PROFCC_READER_MODEL_CHARGES_H
#define PROFCC_READER_MODEL_CHARGES_H

#include "format/description/Costs.h"

namespace profcc {

/// What the optimised program called, from one line, outside the counted code.
/// The optimiser removes some calls of the source and makes others: it expands
/// a memcpy of 8 bytes, and turns a loop that clears an array into a memset.
struct UncountedCall {
  SourceLine Where;
  llvm::StringRef Callee; ///< A linkage name.
  std::uint64_t Count = 0;
  /// The sum of the sizes given to it, of the calls whose size is known.
  std::uint64_t Bytes = 0;
  /// The calls whose price depends on a size that only --prof-detail records.
  std::uint64_t UnknownSizes = 0;
  std::uint64_t Price = 0; ///< Of all the calls, in instructions.
  bool HasPrice = false;   ///< The table of prices lists the callee.
};

/// What one line ran as a part of one compiled function.
struct Charge {
  Origin From;
  double Instructions = 0;
};

/// What one line called as a part of one compiled function.
struct CallCharge {
  Origin From;
  UncountedCall Call;
};

} // namespace profcc

#endif
