// Works out the values of one module from its counters.

#ifndef PROFCC_READER_LOAD_VALUES_H
#define PROFCC_READER_LOAD_VALUES_H

#include "format/description/Description.h"

namespace profcc {

/// Reasons why a count may not be exact, as bits.
enum Doubt : std::uint8_t {
  /// It, or something that it follows from, did not fit in 64 bits. The count
  /// is
  /// then a lower bound.
  Saturated = 1,
  /// It came out below zero, as it can when a thread was stopped between two
  /// counters. The count is then 0.
  Negative = 2,
  /// It follows from a counter that a loop keeps in a register, and a thread
  /// may have been stopped or read before it added that to memory.
  Delayed = 4,
};

struct SolvedValue {
  std::uint64_t Count = 0;
  std::uint8_t Doubts = 0;
};

/// Indexed by ValueId. There must be Module.CounterCount counters. WasCut is as
/// in ModuleCounts.
std::vector<SolvedValue> solveValues(const ModuleDescription &Module,
                                     llvm::ArrayRef<std::uint64_t> Counters,
                                     bool WasCut = false);

} // namespace profcc

#endif
