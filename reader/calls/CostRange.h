// A cost that is known only to lie between two figures.

#ifndef PROFCC_READER_CALLS_COSTRANGE_H
#define PROFCC_READER_CALLS_COSTRANGE_H

#include "llvm/Support/MathExtras.h"

#include <compare>
#include <cstdint>

namespace profcc {

struct CostRange {
  std::uint64_t Least = 0;
  std::uint64_t Most = 0;

  static CostRange exactly(std::uint64_t Amount) { return {Amount, Amount}; }
  /// For costs that have nothing in common.
  CostRange operator+(CostRange Other) const {
    return {llvm::SaturatingAdd(Least, Other.Least),
            llvm::SaturatingAdd(Most, Other.Most)};
  }
  auto operator<=>(const CostRange &) const = default;
};

} // namespace profcc

#endif
