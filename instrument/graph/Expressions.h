// Records how counts follow from each other.
//
// An *expression* is a number that a run of the program determines: a counter,
// or a signed sum of other expressions. A sum stays open to further terms. So
// the mark stage can say "the else arm is the entry mark less the then mark"
// long before the place stage knows which counters make up those two marks.

#ifndef PROFCC_INSTRUMENT_GRAPH_EXPRESSIONS_H
#define PROFCC_INSTRUMENT_GRAPH_EXPRESSIONS_H

#include "format/description/Description.h"

#include "llvm/ADT/SmallVector.h"

namespace profcc {

using ExpressionId = std::uint32_t;

class ExpressionTable {
public:
  static constexpr ExpressionId Zero = 0;

  /// A sum with no terms yet.
  ExpressionId open();
  /// No expression may come to depend on itself.
  void add(ExpressionId Sum, ExpressionId Part, bool Negative = false);

  /// How many of the mark stage's marks a mark of this expression stands for:
  /// one, unless it was made by joining others.
  unsigned marksIn(ExpressionId Id) const { return Entries[Id].Marks; }
  void setMarksIn(ExpressionId Id, unsigned Marks) {
    Entries[Id].Marks = Marks;
  }

  /// Allocates the next counter, adds it to Sum and returns its index.
  std::uint32_t addCounterTo(ExpressionId Sum);
  /// Allocates a counter that adds to the same sum as Counter does.
  std::uint32_t addTwinOf(std::uint32_t Counter) {
    return addCounterTo(Origins[Counter].Sum);
  }
  /// The expression that is just this counter.
  ExpressionId ofCounter(std::uint32_t Counter) const {
    return Origins[Counter].Itself;
  }
  std::uint32_t counterCount() const { return Origins.size(); }

  /// Makes an id or a counter valid that was not handed out by this table, but
  /// found in IR on which a stage runs alone.
  void adoptExpression(ExpressionId Id);
  void adoptCounter(std::uint32_t Counter);

  /// Returns the value that stands for Id, and adds the sums that it needs to
  /// Module. No expression may change after the first call.
  ValueId settle(ExpressionId Id, ModuleDescription &Module);

private:
  static constexpr ValueId Unsettled = ~ValueId{0};

  struct Entry {
    llvm::SmallVector<Term, 2> Terms; ///< Of expressions, not yet of values.
    ValueId Value = Unsettled;
    unsigned Marks = 1;
  };

  struct CounterOrigin {
    ExpressionId Itself = Zero, Sum = Zero;
  };

  ValueId record(const Entry &Sum, ModuleDescription &Module) const;

  std::vector<Entry> Entries{Entry{{}, ZeroValue}};
  std::vector<CounterOrigin> Origins; ///< By counter.
};

} // namespace profcc

#endif
