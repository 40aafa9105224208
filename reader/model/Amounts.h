// The measures of how much some code did.
//
// To add one, give it a place in each of the four lists here, and have a pass
// of load/Load.cpp call addToLine. Functions, lines, blocks and loops then have
// it,
// --by and --sort take it, and the views show it.

#ifndef PROFCC_READER_MODEL_AMOUNTS_H
#define PROFCC_READER_MODEL_AMOUNTS_H

#include "llvm/Support/MathExtras.h"

#include <cstdint>

namespace profcc {

enum class Measure : std::uint8_t {
  Cost,
  Work,
  Instructions,
  Time,
  Waiting,
  OwnTime,
  InclusiveTime
};

/// What a function, a block, a line or a loop did, without its callees.
struct Amounts {
  /// An estimate: the IR instructions that ran, as they were before
  /// optimisation.
  std::uint64_t Work = 0;
  /// The machine instructions that the plain optimised build runs.
  std::uint64_t Instructions = 0;
  /// Those, and the price of the calls to code that is not counted.
  std::uint64_t Cost = 0;

  // These are sampled, in nanoseconds.
  /// On the CPU, with the uncounted code that it called and with the kernel.
  std::uint64_t Time = 0;
  std::uint64_t Waiting = 0; ///< Blocked, likewise.
  std::uint64_t OwnTime = 0; ///< The part of Time in its own instructions.
  /// With its callees after all. So the sum for two functions means nothing.
  std::uint64_t InclusiveTime = 0;
};

/// Which of them a profile has.
struct KnownMeasures {
  bool HasWork = true;
  bool HasCosts = false; ///< Every counted module tells its instructions.
  bool HasSamples = false;
};

struct MeasureInfo {
  Measure Id;
  std::uint64_t Amounts::*Amount;
  bool KnownMeasures::*IsKnown;
  const char *Name; ///< After --by, in a sentence, and as a key in JSON.
  // The rest is null for a measure that only JSON shows.
  const char *Title = nullptr;
  const char *ShareTitle = nullptr;
  /// What it counts, for outputs that are read away from the manual.
  const char *Meaning = nullptr;
  /// Follows "the profile has no NAME, since".
  const char *WhyMissing = nullptr;
  /// It is in nanoseconds. JSON has it in seconds, under Key if there is one.
  bool IsSampled = false;
  const char *Key = nullptr;
};

constexpr const char *WhyNoSamples =
    "nothing in it was sampled; run the program for a second or more under "
    "'profread run -- COMMAND'";

/// In the order of Measure. The first that a profile has is the default.
inline constexpr MeasureInfo AllMeasures[] = {
    {Measure::Cost, &Amounts::Cost, &KnownMeasures::HasCosts, "cost", "Cost",
     "Cost%",
     "Machine instructions of the optimised build, with the price of its "
     "library calls",
     "some of its code was built by an earlier profcc, with "
     "--prof-counters=covered or with "
     "--prof-placement=every-edge; rebuild it, or use --by=work"},
    {Measure::Work, &Amounts::Work, &KnownMeasures::HasWork, "work", "Work",
     "Work%", "Estimated work (IR instructions before optimisation)"},
    {Measure::Instructions, &Amounts::Instructions, &KnownMeasures::HasCosts,
     "instructions"},
    {Measure::Time, &Amounts::Time, &KnownMeasures::HasSamples, "time", "Time",
     "Time%", "Sampled CPU time, in nanoseconds", WhyNoSamples, true,
     "cpu_seconds"},
    {Measure::Waiting, &Amounts::Waiting, &KnownMeasures::HasSamples, "waiting",
     "Waiting", "Wait%",
     "Sampled time that threads were blocked, in nanoseconds", WhyNoSamples,
     true, "waiting_seconds"},
    {.Id = Measure::OwnTime,
     .Amount = &Amounts::OwnTime,
     .IsKnown = &KnownMeasures::HasSamples,
     .Name = "own time",
     .IsSampled = true,
     .Key = "seconds"},
    {.Id = Measure::InclusiveTime,
     .Amount = &Amounts::InclusiveTime,
     .IsKnown = &KnownMeasures::HasSamples,
     .Name = "inclusive time",
     .IsSampled = true},
};

constexpr const MeasureInfo &infoOf(Measure By) {
  return AllMeasures[static_cast<unsigned>(By)];
}

inline std::uint64_t amountOf(const Amounts &Part, Measure By) {
  return Part.*infoOf(By).Amount;
}

inline void addAmounts(Amounts &Sum, const Amounts &Part) {
  for (const MeasureInfo &Each : AllMeasures)
    Sum.*Each.Amount = llvm::SaturatingAdd(Sum.*Each.Amount, Part.*Each.Amount);
}

} // namespace profcc

#endif
