#include "reader/views/DecisionsView.h"

#include "reader/names/Printable.h"
#include "reader/views/CoverageGate.h"
#include "reader/views/CoverageRows.h"
#include "reader/views/Document.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace profcc {
namespace {

/// Of those that ran, and of those needed, unless all were asked for.
constexpr std::size_t VectorsShown = 8;

struct DecisionRow {
  std::uint32_t File;
  const CoveredDecision *Decision;
};

struct DecisionTotals {
  Ratio ByUniqueCause, ByMasking;
  Ratio Complete; ///< The decisions whose conditions were all shown.
};

DecisionTotals sumDecisions(ArrayRef<DecisionRow> Rows) {
  DecisionTotals Sum;
  for (auto [File, Decision] : Rows) {
    Sum.Complete.add(Decision->shown().missed() == 0);
    for (const CoveredCondition &Condition : Decision->Conditions)
      if (Condition.counts()) {
        Sum.ByUniqueCause.add(Condition.ByUniqueCause);
        Sum.ByMasking.add(Condition.byMasking());
      }
  }
  return Sum;
}

/// First those that ran and lack a vector, then those that never ran, and last
/// the complete ones.
int urgencyOf(const DecisionRow &Row) {
  if (Row.Decision->shown().missed() == 0)
    return 0;
  return Row.Decision->Ran.empty() ? 1 : 2;
}

/// Each vector is a column of letters. This is the row of one condition, or of
/// the outcome.
std::string lettersOf(ArrayRef<TestVector> Vectors, const DecisionGraph &Graph,
                      std::uint32_t Node) {
  std::string Letters;
  for (const TestVector &Values : Vectors) {
    if (!Letters.empty())
      Letters += ' ';
    Letters += Graph.isOutcome(Node) ? letterOf(Graph.outcomeOf(Values))
                                     : Values[Node];
  }
  return Letters;
}

Cell verdictCell(const CoveredCondition &Condition, bool IsShown) {
  if (!Condition.CanDecide)
    return "constant";
  if (Condition.IsLeftOut)
    return "left out";
  return IsShown ? "shown" : "missing";
}

void printDecision(Page &Text, const View &V, const DecisionRow &Row) {
  const CoveredDecision &D = *Row.Decision;
  Text.heading(printable(Text.location(V.M, {Row.File, D.Line}) + ":" +
                         std::to_string(D.Column) + ": " + D.Text));
  if (D.Reason != Uncounted::No && D.Ran.empty())
    return Text.paragraph("Not measured, since " + D.obstacle() + ".");

  std::size_t Limit = V.Options.Top == 0U ? SIZE_MAX : VectorsShown;
  Ranker<TestVector, std::uint64_t> Commonest(Limit);
  for (const auto &[Values, Count] : D.Ran)
    Commonest.add(Count, Values);
  Ranking<TestVector> Ran = Commonest.finish();
  std::vector<NeededVector> AllNeeded = D.needed();
  std::vector<TestVector> Needed;
  for (const NeededVector &Each : ArrayRef(AllNeeded).take_front(Limit))
    Needed.push_back(Each.Values);

  Table Rows({{"Unique cause", Column::Number},
              {"Masking", Column::Number},
              {"Ran", Column::Number},
              {"Needed", Column::Number},
              {"Condition", Column::Text}});
  for (auto [Node, Condition] : enumerate(D.Conditions))
    Rows.add({verdictCell(Condition, Condition.ByUniqueCause),
              verdictCell(Condition, Condition.byMasking()),
              lettersOf(Ran.Rows, D.Graph, Node),
              lettersOf(Needed, D.Graph, Node), Condition.Text});
  Rows.add({"", "", lettersOf(Ran.Rows, D.Graph, D.Graph.size()),
            lettersOf(Needed, D.Graph, D.Graph.size()), "(the outcome)"});
  Text.print(Rows);
  if (Ran.Total > Limit || AllNeeded.size() > Limit)
    Text.paragraph(pluralise(Ran.Total, "vector") + " ran, with " +
                   Twine(AllNeeded.size()) + " needed; --top=0 shows all.");
}

void printDecisions(const View &V, const DecisionTotals &Sum,
                    const Ranking<DecisionRow> &List, ArrayRef<Note> Notes) {
  Page Text(V.Out);
  if (List.Total == 0) {
    Text.paragraph("There are no decisions to measure.");
    return Text.finish(Notes);
  }
  Text.heading("MC/DC:");
  Table Totals({{"Covered", Column::Number},
                {"%", Column::Number},
                {"Of", Column::Text}});
  for (auto [Part, Things] :
       {std::pair(Sum.ByUniqueCause, "conditions, by unique cause"),
        {Sum.ByMasking, "conditions, by masking"},
        {Sum.Complete, V.Options.Coverage.ByMasking
                           ? "whole decisions, by masking"
                           : "whole decisions, by unique cause"}})
    Totals.add({fraction(Part), share(Part.Covered, Part.Total), Things});
  Text.print(Totals);
  for (const DecisionRow &Row : List.Rows)
    printDecision(Text, V, Row);
  Text.sayIfCut(List.Rows.size(), List.Total);
  Text.line("");
  Text.paragraph("Each column of letters is one vector: T is true, F is false, "
                 "and - is not evaluated.");
  Text.finish(Notes);
}

void writeDecision(Document &Json, const Model &M, const DecisionRow &Row) {
  const CoveredDecision &D = *Row.Decision;
  Json.location(M, {Row.File, D.Line});
  Json.attribute("column", D.Column);
  Json.text("text", D.Text);
  Json.names(D.Owner->Name);
  Json.qualifiers(D);
  if (D.Reason != Uncounted::No)
    Json.text("unmeasured", D.obstacle());
  Json.list("conditions", D.Conditions, [&](const CoveredCondition &Each) {
    Json.text("text", Each.Text);
    Json.attribute("line", Each.Line);
    Json.attribute("independent", Each.ByUniqueCause);
    Json.attribute("independent_by_masking", Each.byMasking());
    if (!Each.CanDecide)
      Json.attribute("constant", true);
    if (Each.IsLeftOut)
      Json.attribute("left_out", true);
  });
  auto WriteVector = [&](const TestVector &Values) {
    Json.attribute("values", Values);
    Json.attribute("outcome", D.Graph.outcomeOf(Values));
  };
  Json.list("vectors", D.Ran, [&](const auto &Each) {
    WriteVector(Each.first);
    Json.count("count", Each.second, D);
  });
  Json.list("needed", D.needed(), [&](const NeededVector &Each) {
    WriteVector(Each.Values);
    Json.attribute("shows", json::Array(Each.Shows));
  });
}

void writeDecisions(const View &V, const DecisionTotals &Sum,
                    const Ranking<DecisionRow> &List, ArrayRef<Note> Notes) {
  Document Json(V.Out, Notes);
  writeRatio(Json, "unique_cause", Sum.ByUniqueCause);
  writeRatio(Json, "masking", Sum.ByMasking);
  Json.list("decisions", List,
            [&](const DecisionRow &Row) { writeDecision(Json, V.M, Row); });
}

} // namespace

Error showDecisions(const View &V, const CoverageGoals &Goals) {
  Expected<CoverageReport> Report = coverageOf(V);
  if (!Report)
    return Report.takeError();
  std::vector<DecisionRow> Rows;
  for (const FileCoverage &File : Report->Files)
    for (const CoveredDecision &Decision : File.Decisions)
      Rows.push_back({File.File, &Decision});
  DecisionTotals Sum = sumDecisions(Rows);
  std::vector<Note> Notes = notesOn(V.M, *Report);
  // The report itself says so only beside other decisions.
  if (Rows.empty() && Report->UnknownDecisions)
    Notes.push_back(*Report->UnknownDecisions);

  // A script gets them in the order of the source.
  auto List = rank(std::move(Rows), V.Options.rowLimit(), [&](auto &Row) {
    return V.Options.Json ? 0 : urgencyOf(Row);
  });
  (V.Options.Json ? writeDecisions : printDecisions)(V, Sum, List, Notes);
  return checkGoals(*Report, Goals);
}

} // namespace profcc
