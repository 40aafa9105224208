#include "reader/views/DiffView.h"

#include "reader/diff/Comparison.h"
#include "reader/diff/Difference.h"
#include "reader/diff/Obstacles.h"
#include "reader/names/Names.h"
#include "reader/views/Document.h"
#include "reader/views/Page.h"

using namespace llvm;

namespace profcc {
namespace {

/// One of the things that are compared.
using Amount = std::uint64_t Change::Side::*;
constexpr Amount Count = &Change::Side::Count;
constexpr Amount Work = &Change::Side::Work;
constexpr Amount Instructions = &Change::Side::Instructions;
constexpr Amount Cost = &Change::Side::Cost;

bool isTime(Amount Of) {
  return Of == &Change::Side::Time || Of == &Change::Side::Waiting;
}

Difference differenceOf(const Change &Row, Amount Of) {
  return Row.ranOnly() ? Difference() : Difference{Row.Old.*Of, Row.New.*Of};
}

StringRef statusOf(const Change &Row) {
  if (Row.renamed())
    return "renamed";
  return !Row.Old.Present ? "new" : !Row.New.Present ? "removed" : "changed";
}

Ranking<Change> largestFirst(std::vector<Change> Rows,
                             const ViewOptions &Options, Amount By,
                             Amount Then) {
  return rank(std::move(Rows), Options.rowLimit(), [&](const Change &Row) {
    return std::pair(differenceOf(Row, By).size(),
                     differenceOf(Row, Then).size());
  });
}

struct Report {
  Change Total;
  Ranking<Change> Functions;
  Ranking<Change> Lines;
  Measure By;
  Amount FunctionsBy;
  KnownMeasures Known;
  std::vector<Note> Notes;
  std::vector<Note> NotesOnMeasure;
};

void writeAmount(Document &Json, StringRef Key, const Change &Row, Amount Of) {
  if (Of != Count && Row.ranOnly())
    return Json.attribute(Key, nullptr);
  Json.attributeObject(Key, [&] {
    Json.count("old", Row.Old.*Of, {Row.ranOnly()});
    Json.count("new", Row.New.*Of, {Row.ranOnly()});
    if (Row.ranOnly())
      return;
    Difference Delta = differenceOf(Row, Of);
    Json.attributeBegin("change");
    Json.rawValue((Delta.New < Delta.Old ? "-" : "") +
                  std::to_string(Delta.size()));
    Json.attributeEnd();
    Json.attribute("percent", Delta.percent());
  });
}

void writeAmounts(Document &Json, const Change &Row, KnownMeasures Known) {
  writeAmount(Json, "work", Row, Work);
  for (const MeasureInfo &Each : AllMeasures)
    if (Known.HasSamples && Each.Key)
      Json.attributeObject(Each.Key, [&] {
        Json.seconds("old", Row.Old.*Each.Amount);
        Json.seconds("new", Row.New.*Each.Amount);
        Json.attribute("percent", differenceOf(Row, Each.Amount).percent());
      });
  if (!Known.HasCosts)
    return;
  writeAmount(Json, "instructions", Row, Instructions);
  writeAmount(Json, "cost", Row, Cost);
}

void writeChanges(Document &Json, StringRef Key, const Ranking<Change> &Changes,
                  StringRef CountKey, KnownMeasures Known) {
  Json.attribute(Key.str() + "_total", Changes.Total);
  Json.list(Key, Changes.Rows, [&](const Change &Row) {
    Json.names(Row.Name);
    Json.text("file", Row.File);
    Json.attribute("line", Row.Line);
    if (Row.Old.Present)
      Json.attribute("old_line", Row.OldLine);
    if (Row.renamed())
      Json.text("old_name", Row.Old.Code->Name);
    Json.text("status", statusOf(Row));
    Qualifiers Qualified = Row.Old.Qualified;
    Json.qualifiers(Qualified |= Row.New.Qualified);
    writeAmount(Json, CountKey, Row, Count);
    writeAmounts(Json, Row, Known);
  });
}

void writeDiff(const Terminal &Out, const Report &Found) {
  Document Json(Out, Found.Notes);
  writeAmounts(Json, Found.Total, Found.Known);
  writeChanges(Json, "functions", Found.Functions, "entries", Found.Known);
  writeChanges(Json, "lines", Found.Lines, "count", Found.Known);
}

std::string sideOf(Page &Text, const Change &Row, const Change::Side &Side,
                   Amount Of) {
  if (!Side.Present)
    return "-";
  if (isTime(Of))
    return duration(static_cast<double>(Side.*Of));
  return Row.ranOnly() ? Text.count(Side.Count, {/*RanOnly=*/true})
                       : Text.count(Side.*Of, Side.Qualified);
}

void printChanges(Page &Text, const Ranking<Change> &Changes, Amount Of) {
  Table Rows({{"Old", Column::Number},
              {"New", Column::Number},
              {"Change", Column::Number},
              {"%", Column::Number},
              {"Function", Column::Name},
              {"Location", Column::Path}});
  for (const Change &Row : Changes.Rows) {
    Difference Delta = differenceOf(Row, Of);
    Style Look = Delta.grew() ? Style::Worse : Style::Better;
    bool InBoth = Row.Old.Present && Row.New.Present;
    Rows.add(
        {sideOf(Text, Row, Row.Old, Of),
         sideOf(Text, Row, Row.New, Of),
         {isTime(Of) ? (Delta.grew() ? "+" : "-") + duration(Delta.size())
                     : Delta.absolute(),
          Look},
         {InBoth ? Delta.relative() : statusOf(Row).str(), Look},
         displayName(Row.Name) +
             (Row.renamed() ? ", was " + briefName(Row.Old.Code->Name) : ""),
         Text.path(Row.File) + ":" + std::to_string(Row.Line)});
  }
  Text.print(Rows, Changes);
}

void printDiff(const Terminal &Out, const Report &Found) {
  Page Text(Out);
  Amount Measured = infoOf(Found.By).Amount;
  if (Difference Total = differenceOf(Found.Total, Measured); isTime(Measured))
    Text.line("Total " + nameOf(Found.By) + " went from " +
              duration(Total.Old) + " to " + duration(Total.New) + " (" +
              Total.relative() + ").");
  else if (!Found.Total.ranOnly())
    Text.line("Total " + nameOf(Found.By) + " went " +
              Difference{amountOf(Found.Total.Old, Found.By),
                         amountOf(Found.Total.New, Found.By)}
                  .describe() +
              ".");
  if (Found.Functions.Total == 0 && Found.Lines.Total == 0) {
    Text.line("No count differs.");
  } else {
    Text.heading(
        Twine(Found.FunctionsBy == Count ? "Entries" : titleOf(Found.By)) +
        " of functions:");
    printChanges(Text, Found.Functions, Found.FunctionsBy);
    Text.heading("Counts of lines:");
    printChanges(Text, Found.Lines, Count);
  }
  if (!Found.NotesOnMeasure.empty())
    Text.line("");
  for (const Note &Each : Found.NotesOnMeasure)
    Text.paragraph(Each.Text);
  Text.finish(Found.Notes);
}

} // namespace

Error showDiff(const View &Old, const View &New, const Thresholds &Limits) {
  const ViewOptions &Options = New.Options;
  bool HasCosts = Old.M.HasCosts && New.M.HasCosts;
  Measure By = HasCosts || Options.By ? New.measure() : Measure::Work;
  if (infoOf(By).IsSampled && (Limits.Total || Limits.Function))
    return createStringError("a threshold needs a measure that is the same in "
                             "every run, and " +
                             nameOf(By) + " is sampled");
  ComparedProfile Before{Old.M, Old.Functions}, After{New.M, New.Functions};
  Comparison Changes = compare(Before, After, By);
  Error Failures = judge(Changes, Before, After, By, Limits);

  std::vector<Note> Notes = notesOnPair(Old.M, New.M, By);
  if (Old.measure() != New.measure())
    Notes.push_back(
        {"no-cost", "only one of the profiles has cost, so work is compared"});
  if (infoOf(By).IsSampled)
    Notes.push_back(
        {"sampled", "times are sampled, and differ from run to run"});
  Amount Measured = infoOf(By).Amount;
  Amount Shown = Options.sortsByMeasure() ? Measured : Count;
  Report Found{Changes.Total,
               largestFirst(std::move(Changes.Functions), Options, Shown,
                            Shown == Count ? Measured : Count),
               largestFirst(std::move(Changes.Lines), Options, Count, Measured),
               By,
               Shown,
               {.HasCosts = HasCosts,
                .HasSamples = Old.M.HasSamples && New.M.HasSamples},
               std::move(Notes),
               By == Measure::Cost ? New.notesOnMeasure()
                                   : std::vector<Note>()};
  (Options.Json ? writeDiff : printDiff)(New.Out, Found);
  return Failures;
}

} // namespace profcc
