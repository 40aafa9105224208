#include "reader/diff/UnpricedGrowth.h"

#include "format/description/Prices.h"
#include "reader/calls/CallGraph.h"
#include "reader/load/Structure.h"

#include <map>

using namespace llvm;

namespace profcc {
namespace {

/// A typical price is for a dozen characters. This allows for a few thousand.
constexpr double MostTimesTypical = 100;

/// At least so many calls through pointers reached code that is not counted:
/// those for which no function of their type has an entry.
std::uint64_t callsLeavingByPointer(const Model &M) {
  const PointerFacts &Pointers = M.Source->Pointers;
  std::map<TypeHash, std::uint64_t> Calls;
  for (const Function &F : M.Functions)
    for (const Call &Site : F.Calls)
      if (Site.Callee.empty() && Site.Count != 0) {
        std::uint64_t &Sum =
            Calls[Pointers.AreComplete
                      ? Pointers.CallTypes.lookup({M.idOf(F), Site.Site})
                      : UnknownType];
        Sum = SaturatingAdd(Sum, Site.Count);
      }
  CallGraph Graph(M);
  for (const Function &F : M.Functions) {
    auto [Use, Type] = Pointers.Functions[M.idOf(F)];
    if (Pointers.AreComplete ? Use & AddressTaken : F.Name != "main") {
      std::uint64_t &Left = Calls[Pointers.AreComplete ? Type : UnknownType];
      Left -= std::min(Left, Graph.unexplainedEntries(F));
    }
  }
  std::uint64_t Sum = 0;
  for (std::uint64_t Left : make_second_range(Calls))
    Sum = SaturatingAdd(Sum, Left);
  return Sum;
}

} // namespace

std::vector<UnpricedGrowth> findUnpricedGrowth(const ComparedProfile &Old,
                                               const ComparedProfile &New,
                                               double Percent, double Room) {
  // Functions that share a price count as one, so strncmp may replace strcmp.
  std::map<std::pair<const Price *, StringRef>, UnpricedGrowth> ByCallee;
  for (auto [Side, Count] :
       {std::pair(&Old, &Difference::Old), {&New, &Difference::New}}) {
    ByCallee[{nullptr, ""}].Calls.*Count = callsLeavingByPointer(Side->M);
    for (const Function *F : Side->Functions)
      for (const UncountedCall &Made : F->UncountedCalls) {
        const Price *Listed = priceOf(Made.Callee);
        if (Listed && !Listed->IsTypical)
          continue;
        UnpricedGrowth &Sum = ByCallee[{Listed, Listed ? "" : Made.Callee}];
        Sum.Callee = Made.Callee;
        Sum.HasTypicalPrice = Listed != nullptr;
        Sum.Calls.*Count = SaturatingAdd(Sum.Calls.*Count, Made.Count);
      }
  }

  std::vector<UnpricedGrowth> Found;
  for (const auto &[Key, Each] : ByCallee) {
    const Price *Listed = Key.first;
    auto Added = static_cast<double>(Each.Calls.size());
    if (Each.Calls.grew() &&
        (!Each.Calls.percent() || *Each.Calls.percent() > Percent) &&
        (!Listed || Added * Listed->PerCall * MostTimesTypical > Room))
      Found.push_back(Each);
  }
  std::ranges::sort(Found, [](const auto &A, const auto &B) {
    return std::pair(B.Calls.size(), A.Callee) <
           std::pair(A.Calls.size(), B.Callee);
  });
  return Found;
}

} // namespace profcc
