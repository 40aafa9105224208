// What a report must say beside a count that is not an exact number.

#ifndef PROFCC_READER_MODEL_QUALIFIERS_H
#define PROFCC_READER_MODEL_QUALIFIERS_H

#include "llvm/Support/MathExtras.h"

#include <cstdint>

namespace profcc {

struct Qualifiers {
  /// The code was built with flags. Each count is 1 if it ran and 0 if not, is
  /// no number to show or add up, and there are no amounts.
  bool RanOnly = false;
  bool LowerBound = false;  ///< The true counts may be higher.
  bool Approximate = false; ///< A thread was stopped in it between two calls.

  static Qualifiers of(const Qualifiers &Counted) { return Counted; }

  Qualifiers &operator|=(Qualifiers Other) {
    RanOnly |= Other.RanOnly;
    LowerBound |= Other.LowerBound;
    Approximate |= Other.Approximate;
    return *this;
  }
  /// The sum of two counts, which for flags says whether either is set.
  std::uint64_t sum(std::uint64_t A, std::uint64_t B) const {
    return RanOnly ? A || B : llvm::SaturatingAdd(A, B);
  }

  /// A count as a sort key. A flag is no number, so it ranks below them all.
  std::uint64_t weight(std::uint64_t Count) const {
    return RanOnly ? 0 : Count;
  }
};

} // namespace profcc

#endif
