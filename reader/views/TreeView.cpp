#include "reader/views/TreeView.h"

#include "reader/calls/CallTree.h"
#include "reader/names/Names.h"
#include "reader/views/Document.h"
#include "reader/views/Lookup.h"
#include "reader/views/Page.h"
#include "reader/views/RangeText.h"

#include <numeric>

using namespace llvm;

namespace profcc {
namespace {

/// More than other views show, as the first rows go to a few deep stacks.
constexpr std::size_t DefaultFrames = 40;

struct Row : Frame {
  const Function *Caller = nullptr; ///< None under code that is not counted.
};

/// The heaviest frames, in the tree's order. No frame is heavier than its
/// caller, and ties go to the earlier one, so each keeps its caller.
Ranking<Row> heaviestRows(const CallTree &Tree, std::size_t Limit) {
  std::vector<Row> All;
  forEachStack(Tree, [&](ArrayRef<Frame> Stack) {
    All.push_back(
        {Stack.back(), Stack.size() > 1 ? Stack.end()[-2].Code : nullptr});
  });
  std::vector<std::size_t> Indices(All.size());
  std::iota(Indices.begin(), Indices.end(), 0);
  Indices = rank(std::move(Indices), Limit, [&](std::size_t Index) {
              return All[Index].Inclusive.Least;
            }).Rows;
  sort(Indices);

  Ranking<Row> Kept{{}, All.size()};
  for (std::size_t Index : Indices)
    Kept.Rows.push_back(All[Index]);
  return Kept;
}

/// All the calls of a row's function by its caller, on whichever stack, or all
/// its entries at the top. None if a hidden function stands between the two.
std::optional<std::uint64_t> callsOf(const Model &M, const Row &R) {
  if (!R.Caller)
    return R.Code && R.Depth == 0 ? std::optional(R.Code->Entries)
                                  : std::nullopt;
  std::uint64_t Calls = 0;
  if (R.Code) {
    for (const Call &Site : R.Caller->Calls)
      if (Site.Target == M.idOf(*R.Code))
        Calls = SaturatingAdd(Calls, Site.Count);
  } else {
    for (const UncountedCall &Site : R.Caller->UncountedCalls)
      if (Site.Callee == R.Name)
        Calls = SaturatingAdd(Calls, Site.Count);
  }
  return Calls ? std::optional(Calls) : std::nullopt;
}

Qualifiers qualifiersOfCalls(const Row &R) {
  return Qualifiers::of(R.Caller ? *R.Caller : *R.Code);
}

void writeRows(const View &V, const InclusiveCost &Costs,
               const Ranking<Row> &Rows) {
  Document Json(V);
  std::string Measured = nameOf(V.measure());
  Json.attribute("sampled", Costs.isSampled());
  Json.list("frames", Rows, [&](const Row &R) {
    Json.attribute("depth", R.Depth);
    if (R.Code)
      Json.codeOf(V.M, *R.Code, R.Code->Where);
    else
      Json.names(R.Name);
    if (std::optional<std::uint64_t> Calls = callsOf(V.M, R))
      Json.attribute("calls", *Calls);
    if (infoOf(V.measure()).IsSampled)
      Json.seconds("own_seconds", R.Own);
    else
      Json.attribute("own_" + Measured, R.Own);
    writeInclusive(Json, Costs, R.Inclusive);
  });
}

/// Two spaces to a level. Deeper than a table has width for, the indentation
/// starts again, after the number of levels that it leaves out. A name gives up
/// its scopes to the indentation.
std::string indentedName(const Row &R) {
  constexpr std::size_t Levels = 12, Width = 38;
  std::string Text(2 * (R.Depth % Levels), ' ');
  if (R.Depth >= Levels)
    Text.insert(0, "+" + std::to_string(R.Depth - R.Depth % Levels) + " ");
  return Text + (R.isPlaceholder() ? R.Name.str()
                                   : briefName(R.Name, Width - Text.size()));
}

void printRows(const View &V, const InclusiveCost &Costs,
               const Ranking<Row> &Rows) {
  Page Text(V.Out);
  double Total = totalOf(V.M, V.measure());
  bool IsExact = all_of(Rows.Rows, [](const Row &R) {
    return R.Inclusive.Least == R.Inclusive.Most;
  });
  Table Lines({{IsExact ? "Inclusive" : "At least", Column::Number},
               {"Incl%", Column::Number},
               {"Own%", Column::Number},
               {"Calls", Column::Number},
               {"Function", Column::Text},
               {"Source", Column::Path}});
  for (const Row &R : Rows.Rows) {
    std::optional<std::uint64_t> Calls = callsOf(V.M, R);
    Lines.add({Text.measured(V.M, V.measure(), R.Inclusive.Least, {}),
               shareText(R.Inclusive, Total), shareIfAny(R.Own, Total),
               Calls ? Text.count(*Calls, qualifiersOfCalls(R)) : "",
               indentedName(R),
               R.Code              ? Text.location(V.M, R.Code->Where)
               : R.isPlaceholder() ? ""
                                   : "[library]"});
  }
  Text.heading("Calls from the top down, by " + nameOf(V.measure()) + ":");
  Text.print(Lines, Rows);
  bool IsInDoubt = any_of(Rows.Rows, [&](const Row &R) {
    return isWide(R.Inclusive, Total) ||
           (R.Name == UnknownCallers && isWide({0, R.Inclusive.Least}, Total));
  });
  Text.finish(V, IsInDoubt ? notesOnStacks(Costs) : std::vector<Note>());
}

} // namespace

Error showTree(const View &V, StringRef Pattern) {
  std::vector<const Function *> Roots;
  if (!Pattern.empty()) {
    Roots = findFunctions(V.M, Pattern);
    if (Roots.empty())
      return noMatch(V.M, Sought::Function, Pattern);
  }
  if (Error Failure = checkHasCounts(V.Functions, "a tree of calls"))
    return Failure;

  // A function that was asked for is shown, whatever the filters say.
  std::vector<const Function *> Shown;
  std::ranges::set_union(V.Functions, Roots, std::back_inserter(Shown));
  std::unique_ptr Costs = InclusiveCost::of(V.M, V.measure());
  CallTree Tree = buildCallTree(V.M, *Costs, Shown, Roots);
  bool IsLimitGiven = V.Options.Top || V.Options.Json;
  (V.Options.Json ? writeRows : printRows)(
      V, *Costs,
      heaviestRows(Tree, IsLimitGiven ? V.Options.rowLimit() : DefaultFrames));
  return Error::success();
}

} // namespace profcc
