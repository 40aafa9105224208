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

bool isCounted(const Function &Caller, FunctionId Target) {
  return any_of(Caller.Calls, [&](const Call &Site) {
    return Site.Target == Target && Site.Count != 0;
  });
}

} // namespace

CallRows::CallRows(const Model &M, Measure By)
    : M(M), Inclusive(InclusiveCost::of(M, By)) {
  if (Inclusive->isSampled())
    Edges = edgesOf(Inclusive->stacks());
}

CallRow CallRows::rowOf(const StackEdge &Edge) const {
  CallRow Row;
  Row.Caller = &M.Functions[Edge.Caller.Code];
  Row.Where = locationIn(*Row.Caller, Edge.Called.Site);
  Row.Callee = Edge.Called.Name;
  if (Edge.Called.Code != NoFunction)
    Row.Target = &M.Functions[Edge.Called.Code];
  Row.IsSampled = true;
  Row.Inclusive = CostRange::exactly(Edge.Amount);
  return Row;
}

std::vector<CallRow> CallRows::sampledCallsOf(const Function &Target) const {
  std::vector<CallRow> Rows;
  for (const StackEdge &Edge : Edges)
    if (Edge.Called.Code == M.idOf(Target) && Edge.Caller.Code != NoFunction &&
        Edge.Amount &&
        !isCounted(M.Functions[Edge.Caller.Code], M.idOf(Target)))
      Rows.push_back(rowOf(Edge));
  return Rows;
}

/// A library's time goes to the row of its call, if a row has its name.
void CallRows::addSampled(const Function &Caller,
                          std::vector<CallRow> &Rows) const {
  for (const StackEdge &Edge :
       std::ranges::equal_range(Edges, M.idOf(Caller), {},
                                [](const auto &E) { return E.Caller.Code; })) {
    CallRow New = rowOf(Edge);
    if (Edge.Amount == 0 ||
        (New.Target ? isCounted(Caller, Edge.Called.Code)
                    : !infoOf(Inclusive->measure()).IsSampled))
      continue;
    auto Same = find_if(Rows, [&](const CallRow &Row) {
      return !Row.Target && Row.Where == New.Where && Row.Callee == New.Callee;
    });
    if (Same == Rows.end())
      Rows.push_back(New);
    else
      Same->Inclusive = New.Inclusive;
  }
}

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
  addSampled(Caller, Rows);
  return Rows;
}

} // namespace profcc
