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
  std::vector<bool> IsDelayed =
      WasCut ? findDelayed(Module) : std::vector<bool>();
  for (std::uint64_t Counter : Counters) {
    Values[Next].Doubts = (WasCut && IsDelayed[Next] ? Delayed : 0) |
                          (Counter == UINT64_MAX ? Saturated : 0);
    Exact[Next++] = Counter;
  }

  for (std::size_t I = 0; I < Module.Sums.size(); ++I, ++Next) {
    Wide Sum = 0;
    bool SubtractsUnknown = false;
    for (Term T : Module.Sums[I]) {
      Sum += T.Negative ? -Exact[T.Value] : Exact[T.Value];
      Values[Next].Doubts |= Values[T.Value].Doubts;
      SubtractsUnknown |= T.Negative && (Values[T.Value].Doubts & Saturated);
    }
    // Once a lower bound is subtracted, only zero is sure not to be too high.
    Exact[Next] = SubtractsUnknown ? 0 : std::clamp(Sum, -Bound, Bound);
    if (Sum > Bound || Sum < -Bound)
      Values[Next].Doubts |= Saturated;
  }

  for (auto [Value, Number] : zip_equal(Values, Exact)) {
    Value.Count = std::clamp<Wide>(Number, 0, UINT64_MAX);
    if (Number < 0 && !(Value.Doubts & Saturated))
      Value.Doubts |= Negative;
    if (Number > UINT64_MAX)
      Value.Doubts |= Saturated;
  }
  return Values;
}

} // namespace profcc
