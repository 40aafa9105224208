#include "reader/diff/Gate.h"

#include "reader/diff/Difference.h"
#include "reader/diff/Growth.h"
#include "reader/diff/Obstacles.h"
#include "reader/diff/UnpricedGrowth.h"
#include "reader/names/Names.h"

using namespace llvm;

namespace profcc {
namespace {

void add(Error &Failures, const Twine &Text) {
  Failures = joinErrors(std::move(Failures), createStringError(Text));
}

Error checkComparable(const Model &Old, const Model &New, Measure By,
                      const Thresholds &Limits) {
  Error Failures = Error::success();
  for (const Note &Each : notesOnPair(Old, New, By))
    if (is_contained(obstacleKinds(), Each.Kind) &&
        !is_contained(Limits.Despite, Each.Kind))
      add(Failures, "cannot compare: " + Each.Text +
                        " (--despite=" + Each.Kind + " compares all the same)");
  return Failures;
}

void checkGrowth(Error &Failures, const Twine &What, Difference Delta,
                 double Limit) {
  if (Delta.grew() && (!Delta.percent() || *Delta.percent() > Limit))
    add(Failures, formatv("{0} grew {1}, past the threshold of {2}%",
                          What.str(), Delta.describe(), format("%g", Limit)));
}

/// What cost does not see may have grown, whatever cost itself did.
void checkUnseen(Error &Failures, const ComparedProfile &Old,
                 const ComparedProfile &New, Difference Total, Measure By,
                 const Thresholds &Limits) {
  auto Refuse = [&](StringRef Kind, const Twine &Why) {
    if (!is_contained(Limits.Despite, Kind))
      add(Failures, "cannot judge: " + Why + " (--despite=" + Kind +
                        " passes it all the same)");
  };
  if (By != Measure::Cost)
    return;
  if (Old.M.CostsAreEstimated && New.M.CostsAreEstimated)
    Refuse("estimated-cost",
           "cost is an estimate that sees neither vectorising nor inlining "
           "across files, since the code was built with -flto, as bitcode or "
           "by an earlier profcc; build both sides without -flto");

  constexpr std::size_t MostNamed = 5;
  double Percent = std::min(Limits.Total.value_or(HUGE_VAL),
                            Limits.Function.value_or(HUGE_VAL));
  double Room = static_cast<double>(Total.Old) * (1 + Percent / 100) -
                static_cast<double>(Total.New);
  std::vector Grown = findUnpricedGrowth(Old, New, Percent, Room);
  for (const UnpricedGrowth &Each : ArrayRef(Grown).take_front(MostNamed))
    // A change that is too costly at the typical prices needs no more words.
    if (!Each.HasTypicalPrice || Room >= 0)
      Refuse("unpriced-calls",
             "calls " +
                 (Each.Callee.empty() ? "through pointers into uncounted code"
                                      : "of " + briefName(Each.Callee)) +
                 " grew " + Each.Calls.describe() +
                 (Each.HasTypicalPrice
                      ? ", and their cost depends on lengths that are not known"
                      : ", and their cost is not known"));
}

std::string describe(const Growth &Grown, Measure By) {
  const Change &Row = *Grown.Row;
  std::string Text = "the " + nameOf(By) + " of " +
                     (Row.Old.Present ? "" : "the new function ") +
                     displayName(Row.Name);
  if (Row.renamed())
    Text += " (was " + displayName(Row.Old.Code->Name) + ")";
  if (Grown.Before != amountOf(Row.Old, By))
    Text += ", with the code that moved into it,";
  return Text;
}

} // namespace

Error judge(const Comparison &Changes, const ComparedProfile &Old,
            const ComparedProfile &New, Measure By, const Thresholds &Limits) {
  if (!Limits.Total && !Limits.Function)
    return Error::success();
  if (Changes.Total.ranOnly())
    return createStringError("a threshold needs counts, but some functions "
                             "were built with --prof-counters=covered");
  Error Failures = checkComparable(Old.M, New.M, By, Limits);
  if (Failures)
    return Failures;

  Difference Total{amountOf(Changes.Total.Old, By),
                   amountOf(Changes.Total.New, By)};
  if (Limits.Total)
    checkGrowth(Failures, "total " + nameOf(By), Total, *Limits.Total);
  if (Limits.Function)
    for (const Growth &Grown : findGrowth(Changes, Old.M, New.M, By))
      if (100.0 * Grown.After >= Limits.LeastShare * Total.New)
        checkGrowth(Failures, describe(Grown, By), {Grown.Before, Grown.After},
                    *Limits.Function);
  checkUnseen(Failures, Old, New, Total, By, Limits);
  return Failures;
}

} // namespace profcc
