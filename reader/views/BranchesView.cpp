#include "reader/views/BranchesView.h"

#include "reader/model/Branches.h"
#include "reader/names/Names.h"
#include "reader/views/Document.h"
#include "reader/views/Page.h"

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
  std::vector<BranchRow> Rows;
  for (const Function *F : V.Functions)
    for (Branch &Found : findBranches(*F))
      if (V.Options.lists(Found.Count) &&
          Qualifiers::of(*F).weight(Found.Count) >= V.Options.MinCount)
        Rows.push_back({F, std::move(Found)});
  return rank(std::move(Rows), V.Options.rowLimit(), [&](const BranchRow &Row) {
    // In whole percent, so that 500001 to 500000 comes before 1 to 1.
    long Balance = V.Options.Sort == SortKey::Balance
                       ? std::lround(100 * balanceOf(Row).value_or(0))
                       : 0;
    return std::pair(Balance,
                     Qualifiers::of(*Row.Owner).weight(Row.Found.Count));
  });
}

StringRef nameOf(Branch::Form Kind) {
  return Kind == Branch::Condition ? "condition"
         : Kind == Branch::Switch  ? "switch"
                                   : "computed";
}

void writeBranches(const View &V, const Ranking<BranchRow> &Branches) {
  Document Json(V.Out, V.M.Notes);
  Json.list("branches", Branches, [&](const BranchRow &Row) {
    const Function &F = *Row.Owner;
    Json.codeOf(V.M, F, locationIn(F, Row.Found.Where));
    Json.attribute("column", Row.Found.Column);
    Json.text("text", Row.Found.Text);
    Json.text("block",
              Row.Found.Block == NoBlock ? "" : F.Blocks[Row.Found.Block].Name);
    Json.text("kind", nameOf(Row.Found.Kind));
    Json.count("count", Row.Found.Count, Qualifiers::of(F));
    Json.attribute("balance", balanceOf(Row));
    Json.list("arms", Row.Found.Arms, [&](const Arm &Way) {
      Json.text("label", Way.Label);
      Json.count("count", Way.Count, Qualifiers::of(F));
    });
  });
}

/// The arms to print. The rare ones of a wide switch are summed into one.
std::vector<Arm> waysOf(const BranchRow &Row, const ViewOptions &Options) {
  const auto &[F, Found] = Row;
  bool Cut =
      Found.Arms.size() > ArmsShown + 1 && Options.Top != 0U && !F->RanOnly;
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

void printBranches(const View &V, const Ranking<BranchRow> &Branches) {
  Page Text(V.Out);
  Table Rows({{"Reached", Column::Number},
              {"Way", Column::Text},
              {"Taken", Column::Number},
              {"Share", Column::Number},
              {"Condition", Column::Text},
              {"Function", Column::Name},
              {"Location", Column::Path}});
  for (const BranchRow &Row : Branches.Rows) {
    const auto &[F, Found] = Row;
    Qualifiers Qualified = Qualifiers::of(*F);
    // Only the first row of each branch has these four.
    std::string Reached = Text.count(Found.Count, Qualified);
    std::string Condition = Found.Text.str();
    std::string Name = displayName(F->Name);
    std::string Location = Text.location(V.M, locationIn(*F, Found.Where));
    if (Found.Column != 0)
      Location += ":" + std::to_string(Found.Column);
    for (const auto &[Label, Taken] : waysOf(Row, V.Options))
      Rows.add({std::exchange(Reached, ""), Label, Text.count(Taken, Qualified),
                share(Taken, Qualified.weight(Found.Count)),
                std::exchange(Condition, ""), std::exchange(Name, ""),
                std::exchange(Location, "")});
  }
  Text.print(Rows, Branches);
  Text.finish(V.M.Notes);
}

} // namespace

void showBranches(const View &V) {
  (V.Options.Json ? writeBranches : printBranches)(V, rankBranches(V));
}

} // namespace profcc
