// How outputs speak of the measures that Amounts.h lists.

#ifndef PROFCC_READER_MODEL_MEASURE_H
#define PROFCC_READER_MODEL_MEASURE_H

#include "reader/model/Model.h"

namespace profcc {

/// Of the whole profile, of which views show shares.
inline double totalOf(const Model &M, Measure By) {
  // Some samples fall in no counted function.
  if (By == Measure::Time || By == Measure::Waiting)
    return static_cast<double>(By == Measure::Time ? M.Sampled.cpuTime()
                                                   : M.Sampled.Total.Blocked);
  double Sum = 0;
  for (const Function &F : M.Functions)
    Sum += static_cast<double>(amountOf(F, By));
  return Sum;
}

/// Whether an amount is sampled, and from too few samples to rely on.
inline bool isFromFewSamples(const Model &M, Measure By, std::uint64_t Amount) {
  return infoOf(By).IsSampled && Amount != 0 &&
         (By == Measure::Waiting ? M.Sampled.isFromFewBlockedSamples(Amount)
                                 : M.Sampled.isFromFewCpuSamples(Amount));
}

inline std::string nameOf(Measure By) { return infoOf(By).Name; }
inline const char *titleOf(Measure By) { return infoOf(By).Title; }
inline const char *shareTitleOf(Measure By) { return infoOf(By).ShareTitle; }
inline const char *meaningOf(Measure By) { return infoOf(By).Meaning; }

} // namespace profcc

#endif
