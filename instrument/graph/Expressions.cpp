#include "instrument/graph/Expressions.h"

namespace profcc {

ExpressionId ExpressionTable::open() {
  Entries.emplace_back();
  return Entries.size() - 1;
}

void ExpressionTable::add(ExpressionId Sum, ExpressionId Part, bool Negative) {
  if (Part != Zero)
    Entries[Sum].Terms.push_back({Part, Negative});
}

std::uint32_t ExpressionTable::addCounterTo(ExpressionId Sum) {
  ExpressionId Counter = open();
  Entries[Counter].Value = valueOfCounter(Counters);
  add(Sum, Counter);
  return Counters++;
}

ValueId ExpressionTable::record(const Entry &Sum,
                                ModuleDescription &Module) const {
  llvm::SmallVector<Term, 8> Terms;
  for (Term Part : Sum.Terms)
    if (ValueId Value = Entries[Part.Value].Value; Value != ZeroValue)
      Terms.push_back({Value, Part.Negative});
  if (Terms.empty())
    return ZeroValue;
  if (Terms.size() == 1 && !Terms.front().Negative)
    return Terms.front().Value;
  Module.Sums.add(Terms);
  return Module.valueCount() - 1;
}

ValueId ExpressionTable::settle(ExpressionId Q, ModuleDescription &Module) {
  Module.CounterCount = Counters;
  // Sums nest as deeply as a function is long, which rules out recursion.
  llvm::SmallVector<ExpressionId, 16> Pending{Q};
  while (!Pending.empty()) {
    Entry &Top = Entries[Pending.back()];
    std::size_t Depth = Pending.size();
    if (Top.Value == Unsettled) {
      for (Term Part : Top.Terms)
        if (Entries[Part.Value].Value == Unsettled)
          Pending.push_back(Part.Value);
      if (Pending.size() > Depth)
        continue;
      Top.Value = record(Top, Module);
    }
    Pending.pop_back();
  }
  return Entries[Q].Value;
}

} // namespace profcc
