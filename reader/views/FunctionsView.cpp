#include "reader/views/FunctionsView.h"

#include "reader/calls/InclusiveCost.h"
#include "reader/model/SourceFunctions.h"
#include "reader/names/Names.h"
#include "reader/views/RangeText.h"

#include "llvm/Support/MathExtras.h"

#include <map>

using namespace llvm;

namespace profcc {
namespace {

/// A function, or all the instances of one template.
struct FunctionRow : Amounts {
  const Function *First;
  std::uint64_t Entries;
  Qualifiers Qualified;
  /// The other instances, if it stands for a template.
  std::vector<const Function *> Others;
  bool IsTemplate = false;

  explicit FunctionRow(const Function &F)
      : Amounts(F), First(&F), Entries(F.Entries), Qualified(F) {}

  void addInstance(const Function &F) {
    Entries = F.sum(Entries, F.Entries);
    addAmounts(*this, F);
    Qualified |= Qualifiers::of(F);
    Others.push_back(&F);
  }
  std::size_t instances() const { return Others.size() + 1; }
  CostRange inclusiveCost(const InclusiveCost &Costs) const {
    SmallVector<const Function *, 1> All{First};
    append_range(All, Others);
    return Costs.ofFunctions(All);
  }
};

std::vector<FunctionRow> foldTemplates(FunctionList Functions) {
  std::vector<FunctionRow> Rows;
  // Flags and counts cannot be added, so they never share a row.
  std::map<std::tuple<SourceLine, bool, std::string>, std::size_t> RowOf;
  for (const Function *F : Functions) {
    std::string Name = foldedName(F->Name);
    if (!StringRef(Name).contains("<>")) {
      Rows.emplace_back(*F);
      continue;
    }
    auto [Found, IsNew] =
        RowOf.try_emplace({F->Where, F->RanOnly, std::move(Name)}, Rows.size());
    if (IsNew)
      Rows.emplace_back(*F).IsTemplate = true;
    else
      Rows[Found->second].addInstance(*F);
  }
  return Rows;
}

/// One instance of each function of the source none of whose instances ran, and
/// the functions of which there is no source to go by.
std::vector<const Function *> neverRan(FunctionList Functions) {
  std::vector<const Function *> Found;
  if (all_of(Functions, std::mem_fn(&Function::ran)))
    return Found;
  for (const SourceFunction &Group : groupBySource(Functions))
    if (!Group.ran())
      Found.push_back(&Group.first());
  for (const Function *F : Functions)
    if (!F->ran() && !isWritten(*F) && F->Origin == FunctionOrigin::Unknown &&
        F->Where.Line == 0)
      Found.push_back(F);
  sort(Found);
  return Found;
}

template <typename Order, typename KeyOf>
Ranking<FunctionRow> rankFunctions(const View &V, KeyOf Key) {
  std::vector<const Function *> Never;
  if (V.Options.NeverRan)
    Never = neverRan(V.Functions);
  FunctionList Listed = V.Options.NeverRan ? FunctionList(Never) : V.Functions;
  Ranker<FunctionRow, std::invoke_result_t<KeyOf, FunctionRow>, Order> Best(
      V.Options.rowLimit());
  auto Add = [&](FunctionRow Row) {
    if (!V.Options.lists(
            std::max({Row.Entries, Row.Work, Row.Time, Row.Waiting})))
      return;
    auto Its = Key(Row);
    Best.add(std::move(Its), std::move(Row));
  };
  if (V.Options.FoldTemplates)
    for_each(foldTemplates(Listed), Add);
  else
    for (const Function *F : Listed)
      Add(FunctionRow(*F));
  return Best.finish();
}

Ranking<FunctionRow> rankFunctions(const View &V) {
  if (V.Options.Sort == SortKey::Name)
    return rankFunctions<std::less<>>(V, [](const FunctionRow &Row) {
      return qualifiedName(Row.First->Name);
    });
  return rankFunctions<std::greater<>>(
      V, [&, By = V.measure()](const FunctionRow &Row) {
        std::uint64_t Entries = Row.Qualified.weight(Row.Entries);
        std::uint64_t Amount = amountOf(Row, By);
        return V.Options.Sort == SortKey::Entries ? std::pair(Entries, Amount)
                                                  : std::pair(Amount, Entries);
      });
}

/// One instance of a template may run under another, so their inclusive times
/// are not summed.
void describeTime(Record &R, const View &V, const FunctionRow &Row) {
  Measure By = V.measure();
  std::uint64_t Inclusive = Row.Others.empty() ? Row.InclusiveTime : 0;
  if (By == Measure::Time)
    R.shareOf({"Incl%"}, V.M, By, Inclusive, totalOf(V.M, By));
  else if (By != Measure::Waiting)
    R.shareOf({"Time%"}, V.M, Measure::Time, Row.Time,
              totalOf(V.M, Measure::Time));
  if (Row.Others.empty())
    R.seconds("inclusive_seconds", Inclusive);
  std::uint64_t Entries = Row.Qualified.weight(Row.Entries);
  R.timeOfEach(
      {By == Measure::Waiting ? "" : "Per call", "nanoseconds_per_call"}, V.M,
      Measure::Time, Inclusive, Entries);
  if (By == Measure::Waiting)
    R.timeOfEach({"Per call"}, V.M, By, Row.Waiting, Entries);
}

/// Inclusive cost is left out if there is none.
void describeFunctions(Output &Out, const View &V,
                       const Ranking<FunctionRow> &Rows,
                       const InclusiveCost *Inclusive) {
  Measure By = V.measure();
  SmallVector<std::pair<Measure, double>> Totals;
  for (const MeasureInfo &Each : AllMeasures)
    if (Each.Id == By || (Out.json() && Each.Title && V.M.has(Each.Id)))
      Totals.emplace_back(Each.Id, totalOf(V.M, Each.Id));
  double TotalCost = Inclusive ? totalOf(V.M, Measure::Cost) : 0;

  Out.table("functions", Rows, [&](Record &R, const FunctionRow &Row) {
    R.count({"Entries", "entries"}, Row.Entries, Row.Qualified);
    R.measured({titleOf(By)}, V.M, By, amountOf(Row, By), Row.Qualified,
               Row.Work || amountOf(Row, By));
    R.amounts(V.M, Row, Row.Qualified);
    for (auto [Each, Total] : Totals)
      R.share({shareTitleOf(Each), nameOf(Each) + "_share"},
              amountOf(Row, Each), Row.Qualified.RanOnly ? 0 : Total);
    if (Inclusive) {
      CostRange Cost = Row.inclusiveCost(*Inclusive);
      R.text({"Incl%"}, shareText(Cost, TotalCost), Column::Number);
      if (Out.json())
        writeInclusive(*Out.json(), *Inclusive, Cost, Row.Qualified);
    }
    if (V.M.HasSamples)
      describeTime(R, V, Row);
    R.number({"Instances", Row.IsTemplate ? "instances" : ""},
             Row.IsTemplate ? Row.instances() : 0);
    R.function(*Row.First, Row.IsTemplate ? foldedName(Row.First->Name) : "",
               Row.Qualified);
    R.location(V.M, Row.First->Where);
  });
}

} // namespace

void listFunctions(Output &Out, const View &V) {
  describeFunctions(Out, V, rankFunctions(V), nullptr);
}

void printNeverRan(Page &Text, FunctionList Functions) {
  std::size_t Never = neverRan(Functions).size();
  if (Never != 0)
    Text.paragraph(pluralise(Never, "function") +
                   " never ran (see 'profread functions --never-ran').");
}

void showFunctions(const View &V) {
  std::unique_ptr<InclusiveCost> Inclusive;
  if (V.Options.Json ? V.M.HasCosts
                     : V.measure() == Measure::Cost && !V.Options.NeverRan)
    Inclusive = InclusiveCost::of(V.M, Measure::Cost);
  Ranking<FunctionRow> Rows = rankFunctions(V);
  std::vector<Note> Notes;
  if (double Total = totalOf(V.M, Measure::Cost);
      Inclusive && !V.Options.Json &&
      any_of(Rows.Rows, [&](const FunctionRow &Row) {
        return isWide(Row.inclusiveCost(*Inclusive), Total);
      }))
    Notes.push_back(noteOnWideRanges());
  Output Out(V, Notes);
  describeFunctions(Out, V, Rows, Inclusive.get());
  if (Out.page() && !V.Options.NeverRan)
    printNeverRan(*Out.page(), V.Functions);
}

} // namespace profcc
