#include "reader/views/CallersView.h"

#include "reader/model/CallGraph.h"
#include "reader/model/Names.h"
#include "reader/views/Document.h"
#include "reader/views/Lookup.h"
#include "reader/views/Page.h"

using namespace llvm;

namespace profcc {
namespace {

/// A call site, seen from one of its ends.
struct CallRow {
  const Function *Caller;
  const Call *Site;
  StringRef OtherEnd; ///< A linkage name, or empty for an indirect call.
};

struct Subject {
  const Function *Itself;
  Ranking<CallRow> Callers;
  Ranking<CallRow> Callees;
  std::uint64_t Unexplained;
};

class CallFinder {
public:
  explicit CallFinder(const View &V) : V(V), Graph(V.M) {}

  /// Nothing, if the filters leave neither F nor any of its calls.
  std::optional<Subject> subjectOf(const Function &F) const {
    std::vector<CallRow> Callers, Callees;
    for (const auto &[From, Site] : Graph.callersOf(F))
      if (keeps(F, From))
        Callers.push_back({From, Site, From->Name});
    for (const Call &Site : F.Calls)
      if (keeps(F, Site.Target == NoFunction ? nullptr
                                             : &V.M.Functions[Site.Target]))
        Callees.push_back({&F, &Site, Site.Callee});
    if (!passes(&F) && Callers.empty() && Callees.empty())
      return std::nullopt;
    return Subject{&F, byCount(std::move(Callers)), byCount(std::move(Callees)),
                   Graph.unexplainedEntries(F)};
  }

private:
  bool passes(const Function *F) const {
    return F && std::ranges::binary_search(V.Functions, F);
  }
  bool keeps(const Function &F, const Function *Other) const {
    if (Other && V.Options.Keep.HideSystem && V.M.fileOf(*Other).IsSystem)
      return false;
    return passes(&F) || passes(Other);
  }
  Ranking<CallRow> byCount(std::vector<CallRow> Rows) const {
    return rank(std::move(Rows), V.Options.rowLimit(), [](const CallRow &Row) {
      std::uint64_t Count = Row.Site->Count;
      return std::pair(Qualifiers::of(*Row.Caller).weight(Count), Count);
    });
  }

  const View &V;
  CallGraph Graph;
};

void writeCalls(Document &Json, const Model &M, StringRef Key,
                const Ranking<CallRow> &Calls) {
  Json.attribute(Key.str() + "_total", Calls.Total);
  Json.list(Key, Calls.Rows, [&](const CallRow &Row) {
    if (Row.OtherEnd.empty())
      Json.attribute("indirect", true);
    else
      Json.names(Row.OtherEnd);
    Json.place(M, placeIn(*Row.Caller, Row.Site->Where));
    Json.qualifiers(Qualifiers::of(*Row.Caller));
    Json.count("count", Row.Site->Count, Qualifiers::of(*Row.Caller));
  });
}

void writeSubjects(const View &V, const Ranking<Subject> &Subjects) {
  Document Json(V.Out, V.M.Notes);
  Json.list("functions", Subjects, [&](const Subject &Each) {
    const Function &F = *Each.Itself;
    Json.codeOf(V.M, F, F.Where);
    Json.count("entries", F.Entries, Qualifiers::of(F));
    Json.count("indirect_or_outside", Each.Unexplained, Qualifiers::of(F));
    writeCalls(Json, V.M, "callers", Each.Callers);
    writeCalls(Json, V.M, "callees", Each.Callees);
  });
}

Table tableOf(Page &Text, const Model &M, const char *OtherEnd,
              const Ranking<CallRow> &Calls) {
  Table Rows({{"Calls", Column::Number},
              {OtherEnd, Column::Name},
              {"Call site", Column::Path}});
  for (const CallRow &Row : Calls.Rows)
    Rows.add(
        {Text.count(Row.Site->Count, Qualifiers::of(*Row.Caller)),
         Row.OtherEnd.empty() ? "[indirect call]" : displayName(Row.OtherEnd),
         Text.place(M, placeIn(*Row.Caller, Row.Site->Where))});
  return Rows;
}

void printSubject(Page &Text, const Model &M, const Subject &Each) {
  const Function &F = *Each.Itself;
  Text.nameHeading(displayName(F.Name));
  Text.paragraph("Entries: " + Text.count(F.Entries, Qualifiers::of(F)) +
                 ", at " + Text.place(M, F.Where));

  Text.heading("Callers:");
  Table Callers = tableOf(Text, M, "Caller", Each.Callers);
  if (Each.Unexplained != 0)
    Callers.add({Text.count(Each.Unexplained, Qualifiers::of(F)),
                 "[indirect or from outside]", ""});
  Text.print(Callers, Each.Callers);

  Text.heading("Callees:");
  Text.print(tableOf(Text, M, "Callee", Each.Callees), Each.Callees);
}

void printSubjects(const View &V, const Ranking<Subject> &Subjects) {
  Page Text(V.Out);
  for (const Subject &Each : Subjects.Rows)
    printSubject(Text, V.M, Each);
  if (std::size_t More = Subjects.Total - Subjects.Rows.size())
    Text.heading("(" + quantity(More, "more matching function") +
                 "; --top=0 shows all)");
  Text.finish(V.M.Notes);
}

} // namespace

Error showCallers(const View &V, StringRef Pattern) {
  std::vector<const Function *> Named = findFunctions(V.M, Pattern);
  if (Named.empty())
    return noMatch(V.M, Sought::Function, Pattern);
  CallFinder Finder(V);
  std::vector<Subject> Subjects;
  for (const Function *F : Named)
    if (std::optional<Subject> Found = Finder.subjectOf(*F))
      Subjects.push_back(std::move(*Found));
  if (Subjects.empty())
    return createStringError("the filters leave out '" + Pattern +
                             "' and all its calls");

  auto ByEntries = [](const Subject &Each) { return Each.Itself->Entries; };
  (V.Options.Json ? writeSubjects : printSubjects)(
      V, rank(std::move(Subjects), V.Options.rowLimit(), ByEntries));
  return Error::success();
}

} // namespace profcc
