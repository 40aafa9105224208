// Chooses how often to sample, so that sampling takes a fixed share of the
// time, however many threads there are and however deep their stacks.

#ifndef PROFCC_READER_SAMPLER_PACE_H
#define PROFCC_READER_SAMPLER_PACE_H

#include "reader/sampler/ProcFile.h"

#include <algorithm>
#include <random>

namespace profcc {

class Pace {
public:
  /// Takes what the last round cost the sampler or its threads, and how much
  /// CPU time those had in it.
  void learn(Nanoseconds Cost, Nanoseconds Length, Nanoseconds CpuTime) {
    // What happens once, such as reading a library's tables, is not to slow
    // down the rounds after it.
    MeanCost += (std::min<double>(Cost, 4 * MeanCost) - MeanCost) / Memory;
    MeanLength += (static_cast<double>(Length) - MeanLength) / Memory;
    MeanCpuTime += (static_cast<double>(CpuTime) - MeanCpuTime) / Memory;
  }

  Nanoseconds period() const {
    double BusyThreads = std::max(MeanCpuTime / MeanLength, 1.0);
    return std::clamp<Nanoseconds>(MeanCost / BusyThreads / Share,
                                   2 * Millisecond, 250 * Millisecond);
  }
  /// The kernel's samples cost far less than a round.
  Nanoseconds perfPeriod() const { return period() / 4; }

  /// Rounds come at random, so that they do not keep step with the program.
  Nanoseconds untilNextRound() {
    return std::uniform_int_distribution(period() / 2, period() * 3 / 2)(Dice);
  }

private:
  static constexpr double Share = 0.015;
  static constexpr double Memory = 16; ///< In rounds.

  double MeanCost = 40 * Microsecond;
  double MeanLength = Millisecond;
  double MeanCpuTime = 0;
  std::minstd_rand Dice{static_cast<unsigned>(readClock())};
};

} // namespace profcc

#endif
