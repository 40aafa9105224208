// Keeps the books on how counts follow from each other.
//
// A *quantity* is a number that a run of the program determines: a counter, or
// a sum of other quantities. A sum stays open to further terms, so the first
// stage can derive counts from a mark long before the second knows which
// counters make up that mark.

#ifndef PROFCC_INSTRUMENT_GRAPH_LEDGER_H
#define PROFCC_INSTRUMENT_GRAPH_LEDGER_H

#include "instrument/description/Description.h"

#include "llvm/ADT/SmallVector.h"

namespace profcc {

using Quantity = std::uint32_t;

class Ledger {
public:
  static constexpr Quantity Zero = 0;

  /// A sum with no terms yet.
  Quantity open();
  /// No quantity may come to depend on itself.
  void add(Quantity Sum, Quantity Part, bool Negative = false);

  /// Allocates the next counter, adds it to Sum and returns its index.
  std::uint32_t addCounterTo(Quantity Sum);
  std::uint32_t counterCount() const { return Counters; }

  /// Returns the value that stands for Q, and adds the sums that it needs to
  /// Module. No quantity may change after the first call.
  ValueId settle(Quantity Q, ModuleDescription &Module);

private:
  static constexpr ValueId Unsettled = ~ValueId{0};

  struct Entry {
    llvm::SmallVector<Term, 2> Terms; ///< Of quantities, not yet of values.
    ValueId Value = Unsettled;
  };

  ValueId record(const Entry &Sum, ModuleDescription &Module) const;

  std::vector<Entry> Entries{Entry{{}, ZeroValue}};
  std::uint32_t Counters = 0;
};

} // namespace profcc

#endif
