#include "reader/views/Report.h"

#include "reader/names/Printable.h"
#include "reader/names/Shorten.h"
#include "reader/views/BlocksView.h"
#include "reader/views/CoverageView.h"
#include "reader/views/FunctionsView.h"
#include "reader/views/TimeView.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace profcc {
namespace {

constexpr std::size_t BusiestRows = 10;

/// Quotes an argument where a reader could not tell where it ends.
std::string quoted(const std::string &Argument) {
  bool Plain =
      !Argument.empty() && Argument.find_first_of(" \t") == std::string::npos;
  return Plain ? Argument : "'" + Argument + "'";
}

void printExecutions(Page &Text, const View &V) {
  Text.heading(executionsTitle(V.M));
  ArrayRef<Execution> Shown =
      ArrayRef(V.M.Executions).take_front(V.Options.rowLimit());
  for (const Execution &Run : Shown) {
    std::string Runs =
        Run.Runs == 1 ? "" : "  (" + pluralise(Run.Runs, "run") + ")";
    std::string Command =
        printable("  " + join(map_range(Run.Arguments, quoted), " "));
    if (V.Out.Wraps && V.Out.Width > Runs.size())
      Command = shortenText(Command, V.Out.Width - Runs.size());
    Text.line(Command + Runs);
  }
  Text.sayIfCut(Shown.size(), V.M.Executions.size());
  if (V.M.UnlistedRuns != 0)
    Text.line("  and " + pluralise(V.M.UnlistedRuns, "run") +
              " with arguments that were not kept");
}

/// The list by entries may end before a function that is entered once and
/// does most of the work. Where it is cut, the busiest come first.
void printBusiest(Output &Out, const View &Counted) {
  std::size_t Ran =
      count_if(Counted.Functions, [](const Function *F) { return F->ran(); });
  if (Ran <= Counted.Options.rowLimit() || infoOf(Counted.measure()).IsSampled)
    return;
  ViewOptions ByMeasure = Counted.Options;
  ByMeasure.Sort = SortKey::Amount;
  ByMeasure.Top = Counted.Options.Top.value_or(BusiestRows);
  Out.page()->heading(Counted.measure() == Measure::Cost
                          ? "Functions that cost the most:"
                          : "Functions that did the most work:");
  listFunctions(Out, {Counted.M, Counted.Functions, ByMeasure, Counted.Out});
}

std::vector<const Function *> printFrequencies(Output &Out,
                                               const View &Counted) {
  printBusiest(Out, Counted);
  Out.page()->heading(FunctionsTitle);
  listFunctions(Out, Counted);
  Ranking<BlockRow> Blocks = rankBlocks(Counted);
  Out.page()->heading(blocksTitle(Counted.Options, Blocks.Rows.size()));
  listBlocks(Out, Counted, Blocks);
  return ownersOf(Blocks);
}

/// Flags have no frequencies, so this shows what ran and what did not.
void printFlags(Output &Out, const View &RanOnly) {
  Page &Text = *Out.page();
  Text.heading(
      "Functions that ran, of those built with --prof-counters=covered:");
  listFunctions(Out, RanOnly);
  Text.heading("Their coverage:");
  printCoverage(Text, RanOnly);
}

} // namespace

std::string executionsTitle(const Model &M) {
  return formatv("LLVM profiling output for execution{0}:",
                 M.runs() > 1 ? "s" : "");
}

std::string blocksTitle(const ViewOptions &Options, std::size_t Listed) {
  return formatv("Top {0} most frequently executed basic blocks:",
                 Options.Top == 0U ? Listed : Options.rowLimit());
}

std::vector<const Function *> countedFunctions(FunctionList Functions) {
  std::vector<const Function *> Counted = Functions;
  std::erase_if(Counted, [](const Function *F) { return F->RanOnly; });
  return Counted;
}

std::vector<const Function *> showReport(const View &V) {
  std::vector<const Function *> Counted = countedFunctions(V.Functions);
  std::vector<const Function *> RanOnly, Listed;
  std::ranges::set_difference(V.Functions, Counted,
                              std::back_inserter(RanOnly));

  Output Out(V);
  Page &Text = *Out.page();
  printExecutions(Text, V);
  if (V.M.HasSamples)
    listTime(Out, V);
  if (!Counted.empty() || RanOnly.empty())
    Listed = printFrequencies(Out, {V.M, Counted, V.Options, V.Out});
  if (!RanOnly.empty())
    printFlags(Out, {V.M, RanOnly, V.Options, V.Out});
  Text.line("");
  printCoverageSummary(Text, V);
  printNeverRan(Text, V.Functions);
  return Listed;
}

} // namespace profcc
