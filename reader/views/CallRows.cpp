#include "reader/views/CallRows.h"

#include "reader/views/Page.h"

#include "llvm/ADT/STLExtras.h"

#include <map>

using namespace llvm;

namespace profcc {
namespace {

/// The rows that one line has for one callee.
using LineRows =
    std::map<std::pair<SourceLine, StringRef>, SmallVector<std::size_t, 1>>;

ArrayRef<std::size_t> rowsFor(const UncountedCall &Made,
                              const LineRows &Lines) {
  auto Found = Lines.find({Made.Where, Made.Callee});
  // The optimiser calls bcmp where the source only tests memcmp for zero.
  if (Found == Lines.end() && Made.Callee == "bcmp")
    Found = Lines.find({Made.Where, "memcmp"});
  return Found == Lines.end() ? ArrayRef<std::size_t>() : Found->second;
}

/// Prices are by line, so the sites of a line share one by their counts.
void sharePrice(const UncountedCall &Made, ArrayRef<std::size_t> Sharers,
                MutableArrayRef<CallRow> Rows) {
  std::uint64_t Calls = 0;
  for (std::size_t Index : Sharers)
    Calls = SaturatingAdd(Calls, Rows[Index].Count);
  for (std::size_t Index : Sharers) {
    CallRow &Row = Rows[Index];
    Row.Optimised = &Made;
    if (Made.HasPrice)
      Row.Inclusive =
          Row.Inclusive.value_or(CostRange()) +
          CostRange::exactly(static_cast<unsigned __int128>(Made.Price) *
                             Row.Count / Calls);
  }
}

} // namespace

CallRow CallRows::rowOf(const Function &Caller, const Call &Site) const {
  CallRow Row;
  Row.Caller = &Caller;
  Row.Where = locationIn(Caller, Site.Where);
  Row.Callee = Site.Callee;
  Row.Count = Site.Count;
  Row.Qualified = Qualifiers::of(Caller);
  Row.Qualified.LowerBound |= Site.LowerBound;
  Row.Indirect = Site.Indirect || Site.Callee.empty();
  if (Site.Target == NoFunction)
    return Row;
  Row.Target = &M.Functions[Site.Target];
  Row.Recursive = Site.Count != 0 && Inclusive->isRecursive(Caller, Site);
  if (!Caller.RanOnly && !Row.Target->RanOnly && !Row.Recursive)
    Row.Inclusive = Inclusive->ofCall(Caller, Site);
  return Row;
}

std::vector<CallRow> CallRows::madeBy(const Function &Caller) const {
  std::vector<CallRow> Rows;
  LineRows Lines;
  for (const Call &Site : Caller.Calls) {
    const CallRow &Row = Rows.emplace_back(rowOf(Caller, Site));
    if (Row.Count != 0)
      Lines[{Row.Where, Row.Callee}].push_back(Rows.size() - 1);
  }
  for (const UncountedCall &Made : Caller.UncountedCalls) {
    if (Made.Count == 0 || Made.Callee.empty())
      continue;
    ArrayRef<std::size_t> Sharers = rowsFor(Made, Lines);
    std::size_t Added = Rows.size();
    if (Sharers.empty()) {
      CallRow &Row = Rows.emplace_back();
      Row.Caller = &Caller;
      Row.Where = locationIn(Caller, Made.Where);
      Row.Callee = Made.Callee;
      Row.Count = Made.Count;
      Row.Qualified = Qualifiers::of(Caller);
      Row.Qualified.Approximate |= M.CostsAreEstimated;
      Sharers = Added;
    }
    sharePrice(Made, Sharers, Rows);
  }
  // Prices are part of the cost, and not of the work.
  if (Inclusive->measure() != Measure::Cost)
    for (CallRow &Row : Rows)
      if (!Row.Target)
        Row.Inclusive.reset();
  return Rows;
}

} // namespace profcc
