#include "reader/views/DiffView.h"

#include "reader/diff/Comparison.h"
#include "reader/model/Names.h"
#include "reader/views/Document.h"
#include "reader/views/Page.h"
#include "reader/views/Report.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace profcc {
namespace {

/// One of the two things that are compared.
using Amount = std::uint64_t Change::Side::*;
constexpr Amount Count = &Change::Side::Count;
constexpr Amount Work = &Change::Side::Work;

/// Two counts. Their difference needs 65 bits, so it has its sign apart.
struct Difference {
  std::uint64_t Old = 0;
  std::uint64_t New = 0;

  Difference(const Change &Row, Amount Of) {
    if (!Row.ranOnly()) {
      Old = Row.Old.*Of;
      New = Row.New.*Of;
    }
  }
  bool grew() const { return New > Old; }
  std::uint64_t size() const { return grew() ? New - Old : Old - New; }
  std::optional<double> percent() const {
    if (Old == 0)
      return std::nullopt;
    return (grew() ? 100.0 : -100.0) * size() / Old;
  }

  std::string absolute() const {
    return size() == 0 ? "" : (grew() ? "+" : "-") + std::to_string(size());
  }
  std::string relative() const {
    if (size() == 0 || !percent())
      return "";
    double Magnitude = std::abs(*percent());
    return formatv("{0}{1}%", grew() ? "+" : "-",
                   format(Magnitude < 0.1 ? "%.1g" : "%.1f", Magnitude));
  }
};

StringRef statusOf(const Change &Row) {
  return !Row.Old.Present ? "new" : !Row.New.Present ? "removed" : "changed";
}

Ranking<Change> largestFirst(std::vector<Change> Rows,
                             const ViewOptions &Options, Amount By) {
  return rank(std::move(Rows), Options.rowLimit(), [&](const Change &Row) {
    return std::pair(Difference(Row, By).size(),
                     Difference(Row, By == Work ? Count : Work).size());
  });
}

std::vector<Note> notesOf(const Model &Old, const Model &New) {
  std::vector<Note> Notes;
  for (const Note &Each : Old.Notes)
    Notes.push_back({Each.Kind, "in the old profile, " + Each.Text});
  for (const Note &Each : New.Notes)
    Notes.push_back({Each.Kind, "in the new profile, " + Each.Text});
  if (countRuns(Old) != countRuns(New))
    Notes.push_back({"unequal-runs",
                     formatv("the old profile sums {0} and the new one {1}",
                             quantity(countRuns(Old), "run"), countRuns(New))});
  return Notes;
}

struct Report {
  Change Total;
  Ranking<Change> Functions;
  Ranking<Change> Lines;
  Amount FunctionsBy;
  std::vector<Note> Notes;
};

void writeMeasure(Document &Json, StringRef Key, const Change &Row, Amount Of) {
  if (Of == Work && Row.ranOnly())
    return Json.attribute(Key, nullptr);
  Json.attributeObject(Key, [&] {
    Json.count("old", Row.Old.*Of, {Row.ranOnly()});
    Json.count("new", Row.New.*Of, {Row.ranOnly()});
    if (Row.ranOnly())
      return;
    Difference Delta(Row, Of);
    Json.attributeBegin("change");
    Json.rawValue((Delta.New < Delta.Old ? "-" : "") +
                  std::to_string(Delta.size()));
    Json.attributeEnd();
    Json.attribute("percent", Delta.percent());
  });
}

void writeChanges(Document &Json, StringRef Key, const Ranking<Change> &Changes,
                  StringRef CountKey) {
  Json.attribute(Key.str() + "_total", Changes.Total);
  Json.list(Key, Changes.Rows, [&](const Change &Row) {
    Json.names(Row.Name);
    Json.text("file", Row.File);
    Json.attribute("line", Row.Line);
    if (Row.Old.Present)
      Json.attribute("old_line", Row.OldLine);
    Json.text("status", statusOf(Row));
    Qualifiers Qualified = Row.Old.Qualified;
    Json.qualifiers(Qualified |= Row.New.Qualified);
    writeMeasure(Json, CountKey, Row, Count);
    writeMeasure(Json, "work", Row, Work);
  });
}

void writeDiff(const Terminal &Out, const Report &Found) {
  Document Json(Out, Found.Notes);
  writeMeasure(Json, "work", Found.Total, Work);
  writeChanges(Json, "functions", Found.Functions, "entries");
  writeChanges(Json, "lines", Found.Lines, "count");
}

std::string sideOf(Page &Text, const Change &Row, const Change::Side &Side,
                   Amount Of) {
  if (!Side.Present)
    return "-";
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
    Difference Delta(Row, Of);
    Style Look = Delta.grew() ? Style::Worse : Style::Better;
    bool InBoth = Row.Old.Present && Row.New.Present;
    Rows.add({sideOf(Text, Row, Row.Old, Of),
              sideOf(Text, Row, Row.New, Of),
              {Delta.absolute(), Look},
              {InBoth ? Delta.relative() : statusOf(Row).str(), Look},
              displayName(Row.Name),
              Text.path(Row.File) + ":" + std::to_string(Row.Line)});
  }
  Text.print(Rows, Changes);
}

std::string describeWork(const Change &Row) {
  Difference Delta(Row, Work);
  std::string Text = formatv("from {0} to {1}", Delta.Old, Delta.New);
  return Delta.relative().empty() ? Text : Text + " (" + Delta.relative() + ")";
}

void printDiff(const Terminal &Out, const Report &Found) {
  Page Text(Out);
  if (!Found.Total.ranOnly())
    Text.line("Total work went " + describeWork(Found.Total) + ".");
  if (Found.Functions.Total == 0 && Found.Lines.Total == 0) {
    Text.line("No count differs.");
  } else {
    Text.heading(Found.FunctionsBy == Work ? "Work of functions:"
                                           : "Entries of functions:");
    printChanges(Text, Found.Functions, Found.FunctionsBy);
    Text.heading("Counts of lines:");
    printChanges(Text, Found.Lines, Count);
  }
  Text.finish(Found.Notes);
}

bool exceeds(const Change &Row, std::optional<double> Limit) {
  Difference Delta(Row, Work);
  return Limit && Delta.grew() &&
         (!Delta.percent() || *Delta.percent() > *Limit);
}

Error exceeded(const Twine &What, const Change &Row, double Limit) {
  return createStringError(formatv("{0} grew {1}, past the threshold of {2}%",
                                   What.str(), describeWork(Row),
                                   format("%g", Limit)));
}

Error checkThresholds(const Comparison &Changes, const Thresholds &Limits) {
  if ((Limits.Total || Limits.Function) && Changes.Total.ranOnly())
    return createStringError(
        "a threshold needs counts, but some functions were "
        "built with --prof-counters=covered");
  Error Failures = Error::success();
  if (exceeds(Changes.Total, Limits.Total))
    Failures = joinErrors(std::move(Failures),
                          exceeded("total work", Changes.Total, *Limits.Total));
  for (const Change &Row : Changes.Functions)
    if (Row.Old.Work != 0 && exceeds(Row, Limits.Function))
      Failures = joinErrors(std::move(Failures),
                            exceeded("the work of " + displayName(Row.Name),
                                     Row, *Limits.Function));
  return Failures;
}

} // namespace

Error showDiff(const View &Old, const View &New, const Thresholds &Limits) {
  const ViewOptions &Options = New.Options;
  Comparison Changes = compare({Old.M, Old.Functions, Old.Options.Mappings},
                               {New.M, New.Functions, New.Options.Mappings});
  Error Failures = checkThresholds(Changes, Limits);

  Amount By = Options.sortsByMeasure() ? Work : Count;
  Report Found{Changes.Total,
               largestFirst(std::move(Changes.Functions), Options, By),
               largestFirst(std::move(Changes.Lines), Options, Count), By,
               notesOf(Old.M, New.M)};
  (Options.Json ? writeDiff : printDiff)(New.Out, Found);
  return Failures;
}

} // namespace profcc
