// Decides which functions have counts that are not exact, and says why.

#ifndef PROFCC_READER_LOAD_INEXACTNESS_H
#define PROFCC_READER_LOAD_INEXACTNESS_H

#include "reader/model/Model.h"

namespace profcc {

/// What the copies of one function showed while they were summed.
struct Evidence {
  bool Negative = false;     ///< As SolvedValue::Negative.
  bool Saturated = false;    ///< As SolvedValue::Saturated.
  bool Delayed = false;      ///< As SolvedValue::Delayed.
  bool Incomplete = false;   ///< As FunctionDescription::Incomplete.
  bool UsedOutside = false;  ///< As FunctionDescription::UsedOutside.
  bool OmitsOperand = false; ///< As FunctionDescription::OmitsOperand.
  bool Defined = false;      ///< Some copy was not borrowed.
};

/// Sets LowerBound and Approximate, and adds a note for each cause. Found is
/// indexed by FunctionId, and the calls must be resolved.
void qualifyInexactCounts(Model &M, llvm::ArrayRef<Evidence> Found);

} // namespace profcc

#endif
