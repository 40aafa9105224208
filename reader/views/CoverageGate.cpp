#include "reader/views/CoverageGate.h"

#include "reader/coverage/CoverageReport.h"
#include "reader/views/Page.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace profcc {
namespace {

Error checkGoal(Ratio Part, std::optional<double> Goal, StringRef What) {
  // One division, so that 29 of 100 is exactly the 29 that the user typed.
  if (!Goal || Part.Total == 0 || 100.0 * Part.Covered / Part.Total >= *Goal)
    return Error::success();
  return createStringError(formatv(
      "coverage is below {0}%: {1} of {2} {3} ({4})", format("%g", *Goal),
      Part.Covered, Part.Total, What, share(Part.Covered, Part.Total)));
}

} // namespace

ArrayRef<StringRef> doubtKinds() {
  static constexpr StringRef Kinds[] = {"source-changed", "source-missing",
                                        "patch-differs",  "patch-newer",
                                        "patch-unknown",  "no-decisions"};
  return Kinds;
}

Error checkGoals(const CoverageReport &Report, const CoverageGoals &Goals) {
  if (!Goals.any())
    return Error::success();
  // A goal must not be met by measuring nothing. A patch, though, may well
  // change no code.
  if (Report.Files.empty() && !Report.PatchedAway)
    return createStringError("there are no lines whose coverage to check");

  Error Failures = Error::success();
  auto Add = [&](Error Failure) {
    Failures = joinErrors(std::move(Failures), std::move(Failure));
  };
  std::vector<Note> Doubts = Report.Doubts;
  if (Goals.Conditions && Report.UnknownDecisions)
    Doubts.push_back(*Report.UnknownDecisions);
  for (const Note &Doubt : Doubts) {
    assert(is_contained(doubtKinds(), Doubt.Kind));
    if (!is_contained(Goals.Despite, Doubt.Kind))
      Add(createStringError("coverage cannot be checked: " + Doubt.Text +
                            " (--despite=" + Doubt.Kind + " overrides this)"));
  }
  Coverage Totals = Report.totals();
  Add(checkGoal(Totals.Lines, Goals.Lines, "lines ran"));
  Add(checkGoal(Totals.Functions, Goals.Functions, "functions ran"));
  Add(checkGoal(Totals.Branches, Goals.Branches, "branches ran"));
  Add(checkGoal(Totals.Conditions, Goals.Conditions,
                "conditions were shown to decide alone"));
  return Failures;
}

} // namespace profcc
