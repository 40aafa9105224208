#include "reader/views/BranchesView.h"

#include "reader/load/Bodies.h"
#include "reader/model/Branches.h"
#include "reader/views/Output.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace llvm;

namespace profcc {
namespace {

/// An interpreter's switch has hundreds of arms, which would fill the screen.
constexpr std::size_t ArmsShown = 8;

struct BranchRow {
  const Function *Owner;
  Branch Found;
};

std::vector<Arm> commonestArms(const Branch &Found, std::size_t Limit) {
  return rank(std::vector(Found.Arms.begin(), Found.Arms.end()), Limit,
              [](const Arm &Way) { return Way.Count; })
      .Rows;
}

/// The count of the second commonest arm over that of the commonest: 1 for an
/// even split, and 0 for a branch that always went one way.
std::optional<double> balanceOf(const BranchRow &Row) {
  if (Row.Owner->RanOnly || Row.Found.Count == 0)
    return std::nullopt;
  std::vector<Arm> Arms = commonestArms(Row.Found, 2);
  return static_cast<double>(Arms[1].Count) / Arms[0].Count;
}

Ranking<BranchRow> rankBranches(const View &V) {
  loadBodies(V.M, V.Functions);
  Ranker<BranchRow, std::pair<long, std::uint64_t>> Best(V.Options.rowLimit());
  for (const Function *F : V.Functions) {
    for (Branch &Found : findBranches(*F)) {
      std::uint64_t Weight = F->weight(Found.Count);
      if (!V.Options.lists(Found.Count) || Weight < V.Options.MinCount)
        continue;
      BranchRow Row{F, std::move(Found)};
      // In whole percent, so that 500001 to 500000 comes before 1 to 1.
      long Balance = V.Options.Sort == SortKey::Balance
                         ? std::lround(100 * balanceOf(Row).value_or(0))
                         : 0;
      Best.add({Balance, Weight}, std::move(Row));
    }
  }
  return Best.finish();
}

StringRef nameOf(Branch::Form Kind) {
  return Kind == Branch::Condition ? "condition"
         : Kind == Branch::Switch  ? "switch"
                                   : "computed";
}

/// The arms to print. The rare ones of a wide switch are summed into one.
std::vector<Arm> waysOf(const BranchRow &Row, const ViewOptions &Options) {
  const auto &[F, Found] = Row;
  bool Cut = Found.Arms.size() > ArmsShown + 1 && Options.Top != 0U &&
             !Options.Json && !F->RanOnly;
  if (!Cut)
    return {Found.Arms.begin(), Found.Arms.end()};
  std::vector<Arm> Ways = commonestArms(Found, ArmsShown);
  std::uint64_t Shown = 0;
  for (const Arm &Way : Ways)
    Shown = SaturatingAdd(Shown, Way.Count);
  Ways.push_back(
      {pluralise(Found.Arms.size() - ArmsShown, "other"), Found.Count - Shown});
  return Ways;
}

} // namespace

void showBranches(const View &V) {
  Ranking<BranchRow> Branches = rankBranches(V);
  Output(V.Out, V.Options.Json, V.M.Notes)
      .table("branches", Branches, [&](Record &R, const BranchRow &Row) {
        const Function &F = *Row.Owner;
        const Branch &B = Row.Found;
        R.count({"Reached", "count"}, B.Count, F);
        R.each("arms", waysOf(Row, V.Options), [&](const Arm &Way) {
          R.text({"Way", "label"}, Way.Label);
          R.count({"Taken", "count"}, Way.Count, F);
          R.text({"Share"}, share(Way.Count, F.weight(B.Count)),
                 Column::Number);
        });
        R.attribute("balance", balanceOf(Row));
        R.text({"Condition", "text"}, B.Text);
        R.text({.Key = "kind"}, nameOf(B.Kind));
        R.text({.Key = "block"},
               B.Block == NoBlock ? "" : F.Blocks[B.Block].Name);
        R.function(F);
        R.location(V.M, locationIn(F, B.Where), B.Column);
        R.attribute("column", B.Column);
      });
}

} // namespace profcc
