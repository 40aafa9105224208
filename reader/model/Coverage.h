// How much of the code ran. Counts and flags answer this equally well.

#ifndef PROFCC_READER_MODEL_COVERAGE_H
#define PROFCC_READER_MODEL_COVERAGE_H

#include "reader/model/Model.h"

namespace profcc {

struct Ratio {
  std::uint64_t Covered = 0;
  std::uint64_t Total = 0;

  void add(bool Ran) {
    Covered += Ran;
    ++Total;
  }
  Ratio &operator+=(const Ratio &Other) {
    Covered += Other.Covered;
    Total += Other.Total;
    return *this;
  }
  /// From 0 to 1. Where there is nothing to cover, all of it is covered.
  double fraction() const {
    return Total ? static_cast<double>(Covered) / Total : 1;
  }
};

/// Each instance of a template is a function, with branches, of its own.
struct Coverage {
  Ratio Lines;
  Ratio Functions; ///< Those that have a line, unlike the compiler's own.
  Ratio Branches;  ///< The arms of the branches that have a line.

  Coverage &operator+=(const Coverage &Other) {
    Lines += Other.Lines;
    Functions += Other.Functions;
    Branches += Other.Branches;
    return *this;
  }
};

Coverage measureCoverage(const Model &M, FunctionList Functions);

} // namespace profcc

#endif
