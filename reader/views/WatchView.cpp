#include "reader/views/WatchView.h"

#include "reader/names/Names.h"
#include "reader/views/Document.h"
#include "reader/views/Page.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace profcc {
namespace {

constexpr StringLiteral ClearScreen = "\x1b[H\x1b[J";
/// Rows of the screen for the title, the table's head and foot, and a note.
constexpr std::size_t RowsAroundTable = 9;

struct RateRow {
  const Function *Itself;
  double Entries; ///< Per second.
  double Work;    ///< Per second.
  double Cost;    ///< Per second.

  double amount(Measure By) const { return By == Measure::Cost ? Cost : Work; }
};

struct Frame {
  Ranking<RateRow> Functions;
  double Seconds; ///< Since the last reading.
  double Whole;   ///< The measure of all rows, per second.
  bool Running;
};

Watcher::Identity identityOf(const Model &M, const Function &F) {
  return {F.Name.str(), M.fileOf(F).Path, F.Shape};
}

/// A count falls when the profile is reset or replaced, and a derived one may
/// dip when it is read while a thread changes its counters. Neither is a
/// negative rate.
double rate(std::uint64_t Before, std::uint64_t After, double Seconds) {
  return After > Before ? static_cast<double>(After - Before) / Seconds : 0;
}

std::size_t rowsThatFit(const View &V) {
  if (V.Options.Top || V.Options.Json || V.Out.Height == 0)
    return V.Options.rowLimit();
  return std::max(V.Out.Height, RowsAroundTable + 1) - RowsAroundTable;
}

void writeFrame(const View &V, const Frame &Now) {
  Document Json(V.Out, V.M.Notes, Document::OneLine);
  Json.attribute("running", Now.Running);
  Json.attribute("seconds", Now.Seconds);
  Json.list("functions", Now.Functions, [&](const RateRow &Row) {
    const Function &F = *Row.Itself;
    Json.codeOf(V.M, F, F.Where);
    Json.count("entries", F.Entries, Qualifiers::of(F));
    Json.amounts(V.M, F, Qualifiers::of(F));
    Json.ratio("entries_per_second", Row.Entries, !F.RanOnly);
    Json.ratio("work_per_second", Row.Work, !F.RanOnly);
    if (V.M.HasCosts)
      Json.ratio("cost_per_second", Row.Cost, !F.RanOnly);
  });
}

void printFrame(const View &V, const Frame &Now) {
  if (V.Out.Height != 0)
    V.Out.OS << ClearScreen;
  Page Text(V.Out);
  Text.heading(formatv("{0}; rates over the last {1:f1} s:",
                       Now.Running ? "Running" : "No process is running",
                       Now.Seconds));
  Measure By = V.measure();
  Table Rows({{std::string(titleOf(By)) + "/s", Column::Number},
              {shareTitleOf(By), Column::Number},
              {"Entries/s", Column::Number},
              {"Entries", Column::Number},
              {"Function", Column::Name},
              {"Location", Column::Path}});
  for (const RateRow &Row : Now.Functions.Rows) {
    const Function &F = *Row.Itself;
    auto PerSecond = [&](double Rate) {
      return F.RanOnly ? "" : formatv("{0:f0}", Rate).str();
    };
    Rows.add({PerSecond(Row.amount(By)),
              F.RanOnly ? "" : share(Row.amount(By), Now.Whole),
              PerSecond(Row.Entries), Text.count(F.Entries, Qualifiers::of(F)),
              displayName(F.Name), Text.location(V.M, F.Where)});
  }
  Text.print(Rows, Now.Functions);
  Text.finish(V.M.Notes);
  if (V.Out.Height == 0)
    Text.line("");
}

} // namespace

void Watcher::remember(const View &V, double Seconds) {
  Earlier.clear();
  for (const Function *F : V.Functions)
    if (F->ran())
      Earlier[identityOf(V.M, *F)] = {F->Entries, F->Work, F->Cost};
  EarlierSeconds = Seconds;
}

void Watcher::showFrame(const View &V, double Seconds) const {
  double Elapsed = Seconds - EarlierSeconds, Whole = 0;
  Measure By = V.measure();
  std::vector<RateRow> Rows;
  for (const Function *F : V.Functions) {
    if (!F->ran())
      continue;
    auto Found = Earlier.find(identityOf(V.M, *F));
    Counts Before = Found == Earlier.end() ? Counts() : Found->second;
    Rows.push_back(
        {F,
         rate(Before.Entries, Qualifiers::of(*F).weight(F->Entries), Elapsed),
         rate(Before.Work, F->Work, Elapsed),
         rate(Before.Cost, F->Cost, Elapsed)});
    Whole += Rows.back().amount(By);
  }
  auto ByRate = [&](const RateRow &Row) {
    return V.Options.sortsByMeasure()
               ? std::pair(Row.amount(By), amountOf(*Row.Itself, By))
               : std::pair(Row.Entries, Row.Itself->Entries);
  };
  bool Running =
      any_of(V.M.Notes, [](const Note &N) { return N.Kind == "running"; });
  (V.Options.Json ? writeFrame : printFrame)(
      V,
      {rank(std::move(Rows), rowsThatFit(V), ByRate), Elapsed, Whole, Running});
}

} // namespace profcc
