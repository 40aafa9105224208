// The two measures of how much some code did, and how to ask for either.

#ifndef PROFCC_READER_MODEL_MEASURE_H
#define PROFCC_READER_MODEL_MEASURE_H

#include "reader/model/Model.h"

#include "llvm/Support/MathExtras.h"

namespace profcc {

/// Model.h says what they mean. Every profile with counts has work.
enum class Measure { Work, Cost };

/// Of a function, a block, a line or a loop.
template <typename Code> std::uint64_t amountOf(const Code &Part, Measure By) {
  return By == Measure::Cost ? Part.Cost : Part.Work;
}

/// Of the whole profile, of which views show shares.
inline double totalOf(const Model &M, Measure By) {
  double Sum = 0;
  for (const Function &F : M.Functions)
    Sum += static_cast<double>(amountOf(F, By));
  return Sum;
}

/// As a word in a sentence, and as a key in JSON.
inline std::string nameOf(Measure By) {
  return By == Measure::Cost ? "cost" : "work";
}

/// As the heading of a column.
inline const char *titleOf(Measure By) {
  return By == Measure::Cost ? "Cost" : "Work";
}
inline const char *shareTitleOf(Measure By) {
  return By == Measure::Cost ? "Cost%" : "Work%";
}

/// What it counts, for outputs that are read away from the manual.
inline const char *meaningOf(Measure By) {
  return By == Measure::Cost
             ? "Machine instructions of the optimised build, with the price "
               "of its library calls"
             : "Estimated work (IR instructions before optimisation)";
}

/// The three amounts of some code, for adding up.
struct Amounts {
  std::uint64_t Work = 0;
  std::uint64_t Instructions = 0;
  std::uint64_t Cost = 0;
};

/// Adds the work, instructions and cost of Part to those of Sum.
template <typename Total, typename Code>
void addAmounts(Total &Sum, const Code &Part) {
  Sum.Work = llvm::SaturatingAdd(Sum.Work, Part.Work);
  Sum.Instructions = llvm::SaturatingAdd(Sum.Instructions, Part.Instructions);
  Sum.Cost = llvm::SaturatingAdd(Sum.Cost, Part.Cost);
}

} // namespace profcc

#endif
