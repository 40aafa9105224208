#include "instrument/graph/Expressions.h"

#include <algorithm>
#include <cassert>

namespace profcc {

ExpressionId ExpressionTable::open() {
  Entries.emplace_back();
  return Entries.size() - 1;
}

void ExpressionTable::add(ExpressionId Sum, ExpressionId Part, bool Negative) {
  assert(Sum < Entries.size() && Part < Entries.size() && "unknown expression");
  assert(Sum != Part && "an expression cannot depend on itself");
  assert(Entries[Sum].Value == Unsettled && "only an open sum takes terms");
  if (Part != Zero)
    Entries[Sum].Terms.push_back({Part, Negative});
}

std::uint32_t ExpressionTable::addCounterTo(ExpressionId Sum) {
  ExpressionId Counter = open();
  Entries[Counter].Value = valueOfCounter(counterCount());
  add(Sum, Counter);
  Origins.push_back({Counter, Sum});
  return counterCount() - 1;
}

void ExpressionTable::adoptExpression(ExpressionId Id) {
  Entries.resize(std::max<std::size_t>(Entries.size(), Id + 1));
}

void ExpressionTable::adoptCounter(std::uint32_t Counter) {
  Origins.resize(std::max(counterCount(), Counter + 1));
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

ValueId ExpressionTable::settle(ExpressionId Id, ModuleDescription &Module) {
  Module.CounterCount = counterCount();
  // Sums nest as deeply as a function is long, which rules out recursion.
  llvm::SmallVector<ExpressionId, 16> Pending{Id};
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
  return Entries[Id].Value;
}

} // namespace profcc
