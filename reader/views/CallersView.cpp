#include "reader/views/CallersView.h"

#include "reader/calls/CallGraph.h"
#include "reader/model/CostLimits.h"
#include "reader/names/Names.h"
#include "reader/views/CallRows.h"
#include "reader/views/Document.h"
#include "reader/views/Lookup.h"
#include "reader/views/Page.h"
#include "reader/views/RangeText.h"

#include "llvm/ADT/MapVector.h"

#include <set>

using namespace llvm;

namespace profcc {
namespace {

/// A function whose calls are shown.
struct Subject {
  StringRef Name;
  const Function *Itself = nullptr; ///< Null if it is not counted.
  /// For a function that is not counted: the calls that counted code made.
  std::uint64_t Entries = 0;
  Qualifiers Qualified;
  std::optional<CostRange> Inclusive;
  Ranking<CallRow> Callers;
  Ranking<CallRow> Callees;
  std::uint64_t Unexplained = 0;
  std::optional<CostRange> UnexplainedInclusive;
};

void addInclusive(std::optional<CostRange> &Sum, const CallRow &Row) {
  if (Row.Inclusive)
    Sum = Sum.value_or(CostRange()) + *Row.Inclusive;
}

class CallFinder {
public:
  explicit CallFinder(const View &V)
      : V(V), Graph(V.M), Rows(V.M, V.measure()) {}

  const InclusiveCost &inclusive() const { return Rows.inclusive(); }

  /// Nothing if the filters hide F and all the calls to and from it.
  std::optional<Subject> counted(const Function &F) const {
    std::vector<CallRow> Callers, Callees = Rows.madeBy(F);
    for (const auto &[From, Site] : Graph.callersOf(F))
      if (keeps(&F, From))
        Callers.push_back(Rows.rowOf(*From, *Site));
    for (const CallRow &Row : Rows.sampledCallsOf(F))
      if (keeps(&F, Row.Caller))
        Callers.push_back(Row);
    std::erase_if(Callees,
                  [&](const CallRow &Row) { return !keeps(&F, Row.Target); });
    if (!passes(&F) && Callers.empty() && Callees.empty())
      return std::nullopt;

    Subject Found;
    Found.Name = F.Name;
    Found.Itself = &F;
    Found.Entries = F.Entries;
    Found.Qualified = Qualifiers::of(F);
    Found.Callers = byCount(std::move(Callers));
    Found.Callees = byInclusive(std::move(Callees));
    Found.Unexplained = Graph.unexplainedEntries(F);
    if (!F.RanOnly) {
      Found.Inclusive = Rows.inclusive().ofFunction(F);
      Found.UnexplainedInclusive = Rows.inclusive().ofUnexplained(F);
    }
    return Found;
  }

  /// Those of the functions with these names that a kept function calls.
  std::vector<Subject> uncounted(ArrayRef<StringRef> Names) const {
    if (Names.empty())
      return {};
    MapVector<StringRef, std::vector<CallRow>> Callers;
    for (StringRef Name : Names)
      Callers[Name];
    for (const Function *F : V.Functions)
      for (const CallRow &Row : Rows.madeBy(*F))
        for (StringRef Name : namesOf(Row))
          if (auto *Found = Callers.find(Name);
              Found != Callers.end() && !Row.Target)
            addByLine(Found->second, Row);

    std::vector<Subject> Subjects;
    for (auto &[Name, Its] : Callers) {
      if (Its.empty())
        continue;
      Subject &Found = Subjects.emplace_back();
      Found.Name = Name;
      for (const CallRow &Row : Its) {
        Found.Entries = SaturatingAdd(Found.Entries, Row.Count);
        Found.Qualified |= Row.Qualified;
        addInclusive(Found.Inclusive, Row);
      }
      if (Found.Qualified.RanOnly)
        Found.Entries = Found.Entries != 0;
      Found.Callers = byInclusive(std::move(Its));
    }
    return Subjects;
  }

private:
  /// The callee as the source names it and, if that differs, as the optimised
  /// code does.
  static SmallVector<StringRef, 2> namesOf(const CallRow &Row) {
    if (Row.Optimised && Row.Optimised->Callee != Row.Callee)
      return {Row.Callee, Row.Optimised->Callee};
    return {Row.Callee};
  }
  /// What the optimised code calls is known by line, not by site.
  static void addByLine(std::vector<CallRow> &List, const CallRow &Row) {
    for (CallRow &Earlier : reverse(List)) {
      if (!Row.Optimised || Earlier.Caller != Row.Caller)
        break;
      if (Earlier.Optimised == Row.Optimised) {
        Earlier.Count = SaturatingAdd(Earlier.Count, Row.Count);
        return addInclusive(Earlier.Inclusive, Row);
      }
    }
    List.push_back(Row);
  }
  bool passes(const Function *F) const {
    return F && std::ranges::binary_search(V.Functions, F);
  }
  bool keeps(const Function *F, const Function *Other) const {
    if (Other && V.Options.Keep.HideSystem && V.M.fileOf(*Other).IsSystem)
      return false;
    return passes(F) || passes(Other);
  }
  Ranking<CallRow> byCount(std::vector<CallRow> List) const {
    return rank(std::move(List), V.Options.rowLimit(), [&](const CallRow &Row) {
      bool ByTime = infoOf(V.measure()).IsSampled;
      return std::tuple(ByTime ? Row.Inclusive.value_or(CostRange()).Least : 0,
                        Row.Qualified.weight(Row.Count), Row.Count);
    });
  }
  /// The costliest first. Calls that have no cost to show follow, by count.
  Ranking<CallRow> byInclusive(std::vector<CallRow> List) const {
    return rank(std::move(List), V.Options.rowLimit(), [](const CallRow &Row) {
      return std::pair(Row.Inclusive.value_or(CostRange()), Row.Count);
    });
  }

  const View &V;
  CallGraph Graph;
  CallRows Rows;
};

/// The linkage names of the functions that are called but not counted.
std::vector<StringRef> uncountedCallees(const Model &M) {
  std::set<StringRef> Names;
  for (const Function &F : M.Functions) {
    for (const Call &Site : F.Calls)
      if (Site.Target == NoFunction)
        Names.insert(Site.Callee);
    for (const UncountedCall &Made : F.UncountedCalls)
      Names.insert(Made.Callee);
  }
  Names.erase("");
  return {Names.begin(), Names.end()};
}

std::vector<Note> costNotesOn(const View &V, const Ranking<Subject> &Subjects) {
  if (V.measure() != Measure::Cost)
    return {};
  std::vector<const Function *> Shown;
  for (const Subject &Each : Subjects.Rows)
    if (Each.Itself)
      Shown.push_back(Each.Itself);
  return notesOnCost(V.M, Shown);
}

std::vector<Note> notesOn(const View &V, const Ranking<Subject> &Subjects) {
  bool LacksTargets = false, HasUnexplained = false, HasOthers = false;
  for (const Subject &Each : Subjects.Rows) {
    LacksTargets |= Each.Itself && lacksCallTargets(*Each.Itself);
    HasUnexplained |= Each.Unexplained != 0 && Each.Name != "main";
    HasOthers |= any_of(Each.Callees.Rows, [](const CallRow &Row) {
      return Row.Callee.empty() && Row.Count != 0 && Row.Caller->HasDetail;
    });
  }
  std::vector<Note> Notes = V.M.Notes;
  if (LacksTargets || (HasUnexplained && lacksCallTargets(V.M)))
    Notes.push_back(noteOfMissingTargets());
  if (HasOthers)
    Notes.push_back(
        {"other-targets",
         "[other targets] are functions that were not compiled with "
         "--prof-detail, and any that the caller's table had no room for"});
  return Notes;
}

enum class End { Caller, Callee };

void writeCalls(Document &Json, const View &V, const InclusiveCost &Costs,
                const Subject &Each, End Other) {
  std::string Key = Other == End::Caller ? "callers" : "callees";
  const Ranking<CallRow> &Calls =
      Other == End::Caller ? Each.Callers : Each.Callees;
  Json.attribute(Key + "_total", Calls.Total);
  Json.list(Key, Calls.Rows, [&](const CallRow &Row) {
    if (Other == End::Caller || !Row.Callee.empty())
      Json.names(Other == End::Caller ? Row.Caller->Name : Row.Callee);
    if (Row.Indirect)
      Json.attribute("indirect", true);
    if (Row.Recursive)
      Json.attribute("recursive", true);
    Json.location(V.M, Row.Where);
    Json.qualifiers(Row.Qualified);
    if (Row.IsSampled)
      Json.attribute("sampled", true);
    else
      Json.count("count", Row.Count, Row.Qualified);
    if (Row.Inclusive)
      writeInclusive(Json, Costs, *Row.Inclusive);
    if (Each.Itself || !V.M.HasCosts)
      return;
    Json.attribute("optimised_count", Row.Optimised ? Row.Optimised->Count : 0);
    if (Row.Optimised && Row.Optimised->Bytes != 0 &&
        Row.Optimised->UnknownSizes == 0)
      Json.attribute("bytes", Row.Optimised->Bytes);
  });
}

void writeSubjects(const View &V, const InclusiveCost &Costs,
                   const Ranking<Subject> &Subjects) {
  Document Json(V.Out, notesOn(V, Subjects));
  if (V.measure() == Measure::Cost)
    Json.notes("cost_notes", costNotesOn(V, Subjects));
  Json.sampling(V.M);
  Json.list("functions", Subjects, [&](const Subject &Each) {
    if (Each.Itself) {
      Json.codeOf(V.M, *Each.Itself, Each.Itself->Where);
      Json.amounts(V.M, *Each.Itself, Each.Qualified);
    } else {
      Json.names(Each.Name);
      Json.qualifiers(Each.Qualified);
      Json.attribute("counted", false);
    }
    Json.count("entries", Each.Entries, Each.Qualified);
    Json.count("indirect_or_outside", Each.Unexplained, Each.Qualified);
    if (Each.Inclusive)
      writeInclusive(Json, Costs, *Each.Inclusive);
    writeCalls(Json, V, Costs, Each, End::Caller);
    writeCalls(Json, V, Costs, Each, End::Callee);
  });
}

class SubjectPrinter {
public:
  SubjectPrinter(const View &V, Page &Text)
      : V(V), Text(Text), Total(totalOf(V.M, V.measure())) {}

  void print(const Subject &Each) {
    Text.nameHeading(displayName(Each.Name));
    if (Each.Itself)
      printCounted(Each);
    else
      printUncounted(Each);
  }

  bool showedWideRange() const { return ShowedWideRange; }

private:
  void printCounted(const Subject &Each) {
    const Function &F = *Each.Itself;
    Text.paragraph("Entries: " + Text.count(F.Entries, Each.Qualified) +
                   ", at " + Text.location(V.M, F.Where));
    if (Each.Inclusive) {
      Text.paragraph(Twine(titleOf(V.measure())) + ": " +
                     withShare(CostRange::exactly(amountOf(F, V.measure()))) +
                     ", with its callees " + withShare(*Each.Inclusive));
    }

    Text.heading("Callers:");
    Table Callers = tableOf(Each.Callers, End::Caller);
    if (Each.Unexplained != 0)
      Callers.add({Text.count(Each.Unexplained, Each.Qualified),
                   amount(Each.UnexplainedInclusive),
                   shareOf(Each.UnexplainedInclusive),
                   "[indirect or from outside]", "", ""});
    Text.print(Callers, Each.Callers);

    Text.heading("Callees:");
    Text.print(tableOf(Each.Callees, End::Callee), Each.Callees);
  }

  void printUncounted(const Subject &Each) {
    Text.paragraph("Not counted itself. Calls from counted code: " +
                   Text.count(Each.Entries, Each.Qualified));
    bool AnyIsLeft = any_of(Each.Callers.Rows, [](const CallRow &Row) {
      return Row.Optimised != nullptr;
    });
    if (Each.Inclusive)
      Text.paragraph((isTimed() ? titleOf(V.measure()) : "Price") +
                     Twine(": ") + withShare(*Each.Inclusive));
    else if (V.measure() == Measure::Cost && AnyIsLeft)
      Text.paragraph("It has no price, so no cost includes it.");

    Text.heading("Callers:");
    Table Callers({{"Calls", Column::Number},
                   {"Optimised", Column::Number},
                   {"Bytes", Column::Number},
                   {isTimed() ? titleOf(V.measure()) : "Price", Column::Number},
                   {shareTitleOf(V.measure()), Column::Number},
                   {"Caller", Column::Name},
                   {"Call site", Column::Path}});
    for (const CallRow &Row : Each.Callers.Rows) {
      UncountedCall Left = Row.Optimised ? *Row.Optimised : UncountedCall();
      Callers.add({Text.count(Row.Count, Row.Qualified),
                   V.M.HasCosts ? Text.count(Left.Count, {}) : "",
                   Left.Bytes != 0 && Left.UnknownSizes == 0
                       ? Text.count(Left.Bytes, {})
                       : "",
                   amount(Row.Inclusive), shareOf(Row.Inclusive),
                   displayName(Row.Caller->Name),
                   Text.location(V.M, Row.Where)});
    }
    Text.print(Callers, Each.Callers);
  }

  Table tableOf(const Ranking<CallRow> &Calls, End Other) {
    Table Rows({{"Calls", Column::Number},
                {"Inclusive", Column::Number},
                {"Incl%", Column::Number},
                {Other == End::Caller ? "Caller" : "Callee", Column::Name},
                {"Call site", Column::Path},
                {"Kind", Column::Text}});
    for (const CallRow &Row : Calls.Rows)
      Rows.add(
          {Row.IsSampled ? "" : Text.count(Row.Count, Row.Qualified),
           amount(Row.Inclusive), shareOf(Row.Inclusive),
           Other == End::Caller ? displayName(Row.Caller->Name) : calleeOf(Row),
           Text.location(V.M, Row.Where), kindOf(Row)});
    return Rows;
  }

  bool isTimed() const { return infoOf(V.measure()).IsSampled; }
  static std::string calleeOf(const CallRow &Row) {
    if (!Row.Callee.empty())
      return displayName(Row.Callee);
    return Row.Caller->HasDetail && Row.Count != 0 ? "[other targets]"
                                                   : "[indirect call]";
  }
  static const char *kindOf(const CallRow &Row) {
    if (Row.IsSampled)
      return "sampled";
    if (Row.Recursive)
      return Row.Indirect ? "indirect, recursive" : "recursive";
    return Row.Indirect && !Row.Callee.empty() ? "indirect" : "";
  }
  std::string amount(std::optional<CostRange> Amount) {
    if (Amount && isTimed())
      return Text.measured(V.M, V.measure(), Amount->Least, {});
    return Amount ? amountText(*Amount) : "";
  }
  std::string shareOf(std::optional<CostRange> Amount) {
    ShowedWideRange |= Amount && isWide(*Amount, Total);
    return Amount ? shareText(*Amount, Total) : "";
  }
  std::string withShare(CostRange Amount) {
    return amount(Amount) + " (" +
           (Amount.Most == 0 ? share(0, Total) : shareOf(Amount)) + ")";
  }

  const View &V;
  Page &Text;
  double Total;
  bool ShowedWideRange = false;
};

void printSubjects(const View &V, const Ranking<Subject> &Subjects) {
  Page Text(V.Out);
  SubjectPrinter Printer(V, Text);
  for (const Subject &Each : Subjects.Rows)
    Printer.print(Each);
  if (std::size_t More = Subjects.Total - Subjects.Rows.size())
    Text.heading("(" + pluralise(More, "more matching function") +
                 "; --top=0 shows all)");
  std::vector<Note> Notes = notesOn(V, Subjects);
  append_range(Notes, costNotesOn(V, Subjects));
  if (Printer.showedWideRange())
    Notes.push_back(noteOnWideRanges());
  Text.finish(Notes);
}

} // namespace

Error showCallers(const View &V, StringRef Pattern) {
  std::vector<const Function *> Named = findFunctions(V.M, Pattern);
  std::vector<StringRef> Uncounted =
      selectNames(uncountedCallees(V.M), Pattern);
  if (Named.empty() && Uncounted.empty())
    return noMatch(V.M, Sought::Function, Pattern);
  CallFinder Finder(V);
  std::vector<Subject> Subjects;
  for (const Function *F : Named)
    if (std::optional<Subject> Found = Finder.counted(*F))
      Subjects.push_back(std::move(*Found));
  append_range(Subjects, Finder.uncounted(Uncounted));
  if (Subjects.empty())
    return createStringError("the filters leave out '" + Pattern +
                             "' and all its calls");

  auto ByEntries = [](const Subject &Each) { return Each.Entries; };
  Ranking<Subject> Ranked =
      rank(std::move(Subjects), V.Options.rowLimit(), ByEntries);
  if (V.Options.Json)
    writeSubjects(V, Finder.inclusive(), Ranked);
  else
    printSubjects(V, Ranked);
  return Error::success();
}

} // namespace profcc
