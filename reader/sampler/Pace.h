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
  /// Takes what the last round cost the sampler or its threads, and for how
  /// long those ran in it and waited for a processor.
  void learn(Nanoseconds Cost, Nanoseconds Length, Nanoseconds Running,
             Nanoseconds Queued) {
    // What happens once, such as reading a library's tables, is not to slow
    // down the rounds after it.
    MeanCost += (std::min<double>(Cost, 4 * MeanCost) - MeanCost) / Memory;
    MeanLength += (static_cast<double>(Length) - MeanLength) / Memory;
    MeanRunning += (static_cast<double>(Running) - MeanRunning) / Memory;
    MeanQueued += (static_cast<double>(Queued) - MeanQueued) / Memory;
  }

  /// The share is of the threads' CPU time or, if that is more, of the time
  /// that passes while they do not wait for a processor.
  Nanoseconds period() const {
    double Progress =
        std::max({MeanRunning, MeanLength - MeanQueued, MeanLength / 16});
    return std::clamp<Nanoseconds>(MeanCost / Share * MeanLength / Progress,
                                   2 * Millisecond, 250 * Millisecond);
  }
  /// The kernel's samples cost far less than a round. This is CPU time, of
  /// which a thread on a busy machine gets less in each round.
  Nanoseconds perfPeriod() const {
    double Gets = (MeanRunning + 1) / (MeanRunning + MeanQueued + 1);
    return std::max<Nanoseconds>(period() * Gets / 7, 500 * Microsecond);
  }

  /// Rounds come at random, so that they do not keep step with the program.
  Nanoseconds untilNextRound() {
    return std::uniform_int_distribution(period() / 2, period() * 3 / 2)(Dice);
  }

private:
  static constexpr double Share = 0.018;
  static constexpr double Memory = 16; ///< In rounds.

  double MeanCost = 40 * Microsecond;
  double MeanLength = Millisecond;
  double MeanRunning = 0;
  double MeanQueued = 0;
  std::minstd_rand Dice{static_cast<unsigned>(readClock())};
};

} // namespace profcc

#endif
