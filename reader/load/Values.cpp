#include "reader/load/Values.h"

#include "format/description/DelayedCounters.h"

#include <algorithm>

using namespace llvm;

namespace profcc {
namespace {

/// A sum may pass through numbers below zero or above 64 bits on its way to a
/// true count, so only the final results are clamped.
using Wide = __int128;

/// Sums of sums can double at each step. A description has fewer than 2^30
/// terms, so a sum of numbers within this bound cannot overflow.
constexpr Wide Bound = Wide{1} << 96;

} // namespace

std::vector<SolvedValue> solveValues(const ModuleDescription &Module,
                                     ArrayRef<std::uint64_t> Counters,
                                     bool WasCut) {
  std::vector<Wide> Exact(Module.valueCount());
  std::vector<SolvedValue> Values(Module.valueCount());
  std::size_t Next = valueOfCounter(0);
  std::vector<bool> Delayed = findDelayed(Module);
  for (std::uint64_t Counter : Counters) {
    Values[Next].Delayed = WasCut && Delayed[Next];
    Values[Next].Saturated = Counter == UINT64_MAX;
    Exact[Next++] = Counter;
  }

  for (std::size_t I = 0; I < Module.Sums.size(); ++I, ++Next) {
    Wide Sum = 0;
    bool SubtractsUnknown = false;
    for (Term T : Module.Sums[I]) {
      Sum += T.Negative ? -Exact[T.Value] : Exact[T.Value];
      Values[Next].Saturated |= Values[T.Value].Saturated;
      Values[Next].Delayed |= Values[T.Value].Delayed;
      SubtractsUnknown |= T.Negative && Values[T.Value].Saturated;
    }
    // Once a lower bound is subtracted, only zero is sure not to be too high.
    Exact[Next] = SubtractsUnknown ? 0 : std::clamp(Sum, -Bound, Bound);
    Values[Next].Saturated |= Sum > Bound || Sum < -Bound;
  }

  for (auto [Value, Number] : zip_equal(Values, Exact)) {
    Value.Count = std::clamp<Wide>(Number, 0, UINT64_MAX);
    Value.Negative = Number < 0 && !Value.Saturated;
    Value.Saturated |= Number > UINT64_MAX;
  }
  return Values;
}

} // namespace profcc
