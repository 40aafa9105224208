#include "reader/diff/Gate.h"

#include "reader/diff/Difference.h"
#include "reader/diff/Growth.h"
#include "reader/diff/Obstacles.h"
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

Error judge(const Comparison &Changes, const Model &Old, const Model &New,
            Measure By, const Thresholds &Limits) {
  if (!Limits.Total && !Limits.Function)
    return Error::success();
  if (Changes.Total.ranOnly())
    return createStringError("a threshold needs counts, but some functions "
                             "were built with --prof-counters=covered");
  Error Failures = checkComparable(Old, New, By, Limits);
  if (Failures)
    return Failures;

  Difference Total{amountOf(Changes.Total.Old, By),
                   amountOf(Changes.Total.New, By)};
  if (Limits.Total)
    checkGrowth(Failures, "total " + nameOf(By), Total, *Limits.Total);
  if (Limits.Function)
    for (const Growth &Grown : findGrowth(Changes, Old, New, By))
      if (100.0 * Grown.After >= Limits.LeastShare * Total.New)
        checkGrowth(Failures, describe(Grown, By), {Grown.Before, Grown.After},
                    *Limits.Function);
  return Failures;
}

} // namespace profcc
