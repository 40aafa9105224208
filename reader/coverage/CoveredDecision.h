// A decision of the source, with the vectors that ran in all its forms: the
// instances of a template, and the copies of an inline function.

#ifndef PROFCC_READER_COVERAGE_COVEREDDECISION_H
#define PROFCC_READER_COVERAGE_COVEREDDECISION_H

#include "reader/decisions/Independence.h"
#include "reader/model/Coverage.h"
#include "reader/model/Model.h"

namespace profcc {

struct CoveredCondition : ConditionVerdict {
  std::uint32_t Line = 0;
  std::string Text;
  bool IsLeftOut = false; ///< By a comment on its line, or by a patch.
  bool IsShown = false;   ///< By the kind of MC/DC that was asked for.

  bool counts() const { return CanDecide && !IsLeftOut; }
};

struct CoveredDecision : Qualifiers {
  std::uint32_t Line = 0;
  std::uint32_t Column = 0;
  std::string Text;
  const Function *Owner = nullptr; ///< The first that has it.
  DecisionGraph Graph;
  std::vector<TestVector> Constants; ///< Those of each form, without repeats.
  std::vector<CoveredCondition> Conditions;
  std::map<TestVector, std::uint64_t> Ran; ///< How often each did.
  Uncounted Reason = Uncounted::No;

  /// How many of the conditions that count were shown.
  Ratio shown() const;
  /// The vectors that would show the rest.
  std::vector<NeededVector> needed() const;
  /// Why its vectors are not counted, or nothing if they are.
  std::string obstacle() const;
};

} // namespace profcc

#endif
