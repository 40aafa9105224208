// Reads the decisions of a model's modules, and judges their MC/DC.

#ifndef PROFCC_READER_COVERAGE_DECISIONCOVERAGE_H
#define PROFCC_READER_COVERAGE_DECISIONCOVERAGE_H

#include "reader/coverage/CoverageOptions.h"
#include "reader/coverage/CoveredDecision.h"

namespace profcc {

struct FoundDecisions {
  /// For each file of the model, in the order of the source.
  std::vector<std::vector<CoveredDecision>> ByFile;
  /// Set if the decisions of some of the functions are not known.
  std::optional<Note> Unknown;
};

FoundDecisions findDecisions(const Model &M, FunctionList Functions,
                             const CoverageOptions &Options);

} // namespace profcc

#endif
