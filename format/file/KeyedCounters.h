// Says which of a module's counters cannot simply be summed.
//
// A *keyed table* is a run of counters that holds pairs of a key and a count.
// Each bank fills its table in an order of its own, so counts are summed by key
// and not by position. A key of zero stands for an empty pair. A pair keeps its
// key for good, and a key means the same in every run.

#ifndef PROFCC_FORMAT_FILE_KEYEDCOUNTERS_H
#define PROFCC_FORMAT_FILE_KEYEDCOUNTERS_H

#include "format/file/Module.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>

namespace profcc {

struct KeyedTable {
  std::uint32_t FirstCounter = 0;
  std::uint32_t Pairs = 0; ///< 0 if the module has no table.
};

/// Finds the table in a module's payload, and checks that it lies within the
/// module's CounterCount counters. A description of version 1 has none.
llvm::Expected<KeyedTable>
findKeyedTable(llvm::ArrayRef<std::uint8_t> Payload, std::uint32_t CounterCount,
               unsigned Version = ModuleHeader::CurrentVersion);

} // namespace profcc

#endif
