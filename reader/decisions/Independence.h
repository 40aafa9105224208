// MC/DC: which conditions of a decision were shown to decide it alone.
//
// A condition *decides* a vector if its other value could have changed the
// outcome, with all else that was evaluated staying as it is. In `a && b`, a
// decides (F, -) and (T, T), but not (T, F), where b masks it.
//
// By *masking*, a condition is shown once it has decided a vector as true and
// one as false. *Unique cause* also wants the two to agree in every other
// condition that both evaluated. After the condition they evaluate none in
// common, or they could not end differently. So they only have to agree in what
// comes before it.

#ifndef PROFCC_READER_DECISIONS_INDEPENDENCE_H
#define PROFCC_READER_DECISIONS_INDEPENDENCE_H

#include "format/description/Decisions.h"

namespace profcc {

struct ConditionVerdict {
  /// False for a constant, and where constants leave a condition no say, as
  /// for x in `x && 0`.
  bool CanDecide = false;
  bool ByUniqueCause = false;
  /// Whether it decided a vector as false, and one as true.
  std::array<bool, 2> DecidedAs{};

  bool byMasking() const { return DecidedAs[0] && DecidedAs[1]; }
};

// A template's instances share a graph, and may differ in their constants.
// Below, Constants has an entry for each form. Ran has the vectors of them all.

std::vector<ConditionVerdict>
judgeConditions(const DecisionGraph &Graph,
                llvm::ArrayRef<TestVector> Constants,
                llvm::ArrayRef<TestVector> Ran);

struct NeededVector {
  TestVector Values;
  /// The conditions in whose pair of vectors it is one.
  llvm::SmallVector<std::uint32_t, 2> Shows;
};

/// Vectors that, with those that ran, show each of the Wanted conditions by
/// unique cause, if it can decide. If none ran, n conditions get n + 1.
std::vector<NeededVector> findNeeded(const DecisionGraph &Graph,
                                     llvm::ArrayRef<TestVector> Constants,
                                     llvm::ArrayRef<TestVector> Ran,
                                     llvm::ArrayRef<std::uint32_t> Wanted);

} // namespace profcc

#endif
