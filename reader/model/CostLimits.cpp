#include "reader/model/CostLimits.h"

#include "reader/names/Names.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace profcc {
namespace {

void addTo(std::uint64_t &Sum, std::uint64_t More) {
  Sum = SaturatingAdd(Sum, More);
}

/// "Cost leaves out calls that have no price: 12 to qsort, 3 to getenv."
Note noteOnUnpricedCalls(const std::map<std::string, std::uint64_t> &Calls) {
  constexpr std::size_t Named = 3;
  std::vector<std::pair<StringRef, std::uint64_t>> Callees(Calls.begin(),
                                                           Calls.end());
  sort(Callees, [](auto &A, auto &B) {
    return std::pair(B.second, A.first) < std::pair(A.second, B.first);
  });
  std::string Text = "Cost leaves out calls that have no price:";
  std::uint64_t Others = 0;
  for (auto [Rank, Callee] : enumerate(Callees)) {
    if (Rank < Named)
      Text += formatv("{0} {1} to {2}", Rank ? "," : "", Callee.second,
                      Callee.first);
    else
      addTo(Others, Callee.second);
  }
  if (Others != 0)
    Text += formatv(", and {0} to others", Others);
  return {"unpriced-calls", Text + "."};
}

} // namespace

void CostLimits::add(const Model &M, FunctionList Functions) {
  IsEstimated |= M.CostsAreEstimated;
  // Summed by linkage name first, so that each is demangled once.
  StringMap<std::uint64_t> Calls;
  for (const Function *F : Functions) {
    Cost += static_cast<double>(F->Cost);
    for (const UncountedCall &Call : F->UncountedCalls)
      if (!Call.HasPrice)
        addTo(Calls[Call.Callee], Call.Count);
  }
  for (const auto &[Callee, Count] : Calls)
    addTo(UnpricedCalls[briefName(Callee)], Count);
}

std::vector<Note> CostLimits::notes() const {
  std::vector<Note> Notes;
  if (IsEstimated)
    Notes.push_back(
        {"estimated-cost",
         "Cost is an estimate, blind to vectorising and to inlining across "
         "files. A build without -flto counts it in machine code."});
  if (UnpricedCalls.empty())
    return Notes;
  Notes.push_back(noteOnUnpricedCalls(UnpricedCalls));
  // Text tells of them only if they could be a hundredth of the cost, at the
  // price of a call of printf.
  constexpr double DearCall = 700;
  double Calls = 0;
  for (const auto &[Callee, Count] : UnpricedCalls)
    Calls += static_cast<double>(Count);
  if (100 * DearCall * Calls < Cost)
    Notes.back().Effects = Note::Routine;
  return Notes;
}

std::vector<Note> notesOnCost(const Model &M, FunctionList Functions) {
  CostLimits Limits;
  Limits.add(M, Functions);
  return Limits.notes();
}

} // namespace profcc
