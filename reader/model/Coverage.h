// How much of the code ran. Counts and flags answer this equally well.

#ifndef PROFCC_READER_MODEL_COVERAGE_H
#define PROFCC_READER_MODEL_COVERAGE_H

#include <cstdint>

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
  std::uint64_t missed() const { return Total - Covered; }
  /// From 0 to 1. Where there is nothing to cover, all of it is covered.
  double fraction() const {
    return Total ? static_cast<double>(Covered) / Total : 1;
  }
};

struct Coverage {
  Ratio Lines;
  Ratio Functions;  ///< Those that have a line, unlike the compiler's own.
  Ratio Branches;   ///< The arms of the branches that have a line.
  Ratio Conditions; ///< MC/DC: those of decisions, if shown to decide alone.

  Coverage &operator+=(const Coverage &Other) {
    Lines += Other.Lines;
    Functions += Other.Functions;
    Branches += Other.Branches;
    Conditions += Other.Conditions;
    return *this;
  }
};

} // namespace profcc

#endif
