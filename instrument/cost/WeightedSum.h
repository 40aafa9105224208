// How often some machine code runs, in terms of what the program counts.

#ifndef PROFCC_INSTRUMENT_COST_WEIGHTEDSUM_H
#define PROFCC_INSTRUMENT_COST_WEIGHTEDSUM_H

#include "instrument/graph/Expressions.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <cmath>

namespace profcc {

/// A sum of expressions, each times a weight that need not be whole.
struct WeightedSum {
  struct Part {
    ExpressionId Id = ExpressionTable::Zero;
    double Weight = 1;
  };

  WeightedSum() = default;
  explicit WeightedSum(ExpressionId Id) : Parts{{Id}} {}

  void add(const WeightedSum &Other, double Factor = 1) {
    constexpr double Negligible = 1e-6;
    for (auto [Id, Weight] : Other.Parts) {
      auto *Mine = std::ranges::lower_bound(Parts, Id, {}, &Part::Id);
      if (Mine == Parts.end() || Mine->Id != Id)
        Mine = Parts.insert(Mine, {Id, 0});
      Mine->Weight += Weight * Factor;
      if (std::abs(Mine->Weight) < Negligible)
        Parts.erase(Mine);
    }
  }

  WeightedSum times(double Factor) const {
    WeightedSum Product;
    Product.add(*this, Factor);
    return Product;
  }

  llvm::SmallVector<Part, 1> Parts; ///< Ordered by Id.
};

} // namespace profcc

#endif
