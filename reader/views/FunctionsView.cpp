#include "reader/views/FunctionsView.h"

#include "reader/calls/InclusiveCost.h"
#include "reader/model/SourceFunctions.h"
#include "reader/names/Names.h"
#include "reader/views/Document.h"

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
      : First(&F), Entries(F.Entries), Qualified(Qualifiers::of(F)) {
    addAmounts(*this, F);
  }

  void addInstance(const Function &F) {
    Entries =
        F.RanOnly ? Entries | F.Entries : SaturatingAdd(Entries, F.Entries);
    addAmounts(*this, F);
    Qualified |= Qualifiers::of(F);
    Others.push_back(&F);
  }
  std::size_t instances() const { return Others.size() + 1; }
  /// What one instance spends in calling another is counted once.
  std::uint64_t inclusiveCost(const Model &M, const InclusiveCost &Of) const {
    auto IsInstance = [&](const Function *F) {
      return F == First || std::ranges::binary_search(Others, F);
    };
    std::uint64_t Sum = 0, Twice = 0;
    for (ArrayRef<const Function *> Some : {ArrayRef(First), ArrayRef(Others)})
      for (const Function *F : Some) {
        Sum = SaturatingAdd(Sum, Of.ofFunction(*F));
        for (const Call &Site : F->Calls)
          if (Site.Target != NoFunction &&
              IsInstance(&M.Functions[Site.Target]))
            Twice = SaturatingAdd(Twice, Of.ofCall(*F, Site));
      }
    return Sum - std::min(Sum, Twice);
  }
  std::string display() const {
    return IsTemplate ? foldedName(First->Name) : displayName(First->Name);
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

Ranking<FunctionRow> rankFunctions(const View &V) {
  std::vector<const Function *> Listed =
      V.Options.NeverRan ? neverRan(V.Functions) : V.Functions.vec();
  std::vector<FunctionRow> Rows;
  if (V.Options.FoldTemplates)
    Rows = foldTemplates(Listed);
  else
    for (const Function *F : Listed)
      Rows.emplace_back(*F);
  std::erase_if(Rows, [&](const FunctionRow &Row) {
    return !V.Options.lists(std::max(Row.Entries, Row.Work));
  });

  if (V.Options.Sort == SortKey::Name)
    return rank(
        std::move(Rows), V.Options.rowLimit(),
        [](const FunctionRow &Row) { return qualifiedName(Row.First->Name); },
        std::less<>());
  return rank(
      std::move(Rows), V.Options.rowLimit(), [&](const FunctionRow &Row) {
        std::uint64_t Entries = Row.Qualified.weight(Row.Entries);
        std::uint64_t Amount = amountOf(Row, V.measure());
        return V.Options.Sort == SortKey::Entries ? std::pair(Entries, Amount)
                                                  : std::pair(Amount, Entries);
      });
}

void writeFunctions(const View &V) {
  Document Json(V);
  double AllWork = totalOf(V.M, Measure::Work);
  double AllCost = totalOf(V.M, Measure::Cost);
  std::optional<InclusiveCost> Inclusive;
  if (V.M.HasCosts)
    Inclusive.emplace(V.M, Measure::Cost);
  Json.list("functions", rankFunctions(V), [&](const FunctionRow &Row) {
    Json.text("name", Row.First->Name);
    Json.text("display", Row.display());
    Json.location(V.M, Row.First->Where);
    Json.qualifiers(Row.Qualified);
    Json.count("entries", Row.Entries, Row.Qualified);
    Json.amounts(V.M, Row, Row.Qualified);
    Json.ratio("work_share", Row.Work, Row.Qualified.RanOnly ? 0 : AllWork);
    if (Inclusive) {
      Json.ratio("cost_share", Row.Cost, Row.Qualified.RanOnly ? 0 : AllCost);
      Json.amount("inclusive_cost", Row.inclusiveCost(V.M, *Inclusive),
                  Row.Qualified);
    }
    if (Row.IsTemplate)
      Json.attribute("instances", Row.instances());
  });
}

/// The column of inclusive cost is left out if there is none.
void printTable(Page &Text, const View &V,
                const std::optional<InclusiveCost> &Inclusive) {
  Ranking<FunctionRow> List = rankFunctions(V);
  Measure By = V.measure();
  double Total = totalOf(V.M, By);
  Table Rows({{"Entries", Column::Number},
              {titleOf(By), Column::Number},
              {shareTitleOf(By), Column::Number},
              {"Incl%", Column::Number},
              {"Instances", Column::Number},
              {"Function", Column::Name},
              {"Location", Column::Path}});
  for (const FunctionRow &Row : List.Rows)
    Rows.add(
        {Text.count(Row.Entries, Row.Qualified),
         Row.Work != 0 || Row.Cost != 0
             ? Text.amount(amountOf(Row, By), Row.Qualified)
             : "",
         shareIfAny(amountOf(Row, By), Total),
         Inclusive ? shareIfAny(Row.inclusiveCost(V.M, *Inclusive), Total) : "",
         Row.IsTemplate ? std::to_string(Row.instances()) : "", Row.display(),
         Text.location(V.M, Row.First->Where)});
  Text.print(Rows, List);
}

} // namespace

void printFunctions(Page &Text, const View &V) {
  printTable(Text, V, std::nullopt);
}

void printNeverRan(Page &Text, FunctionList Functions) {
  std::size_t Never = neverRan(Functions).size();
  if (Never != 0)
    Text.paragraph(pluralise(Never, "function") +
                   " never ran (see 'profread functions --never-ran').");
}

void showFunctions(const View &V) {
  if (V.Options.Json)
    return writeFunctions(V);
  Page Text(V.Out);
  std::optional<InclusiveCost> Inclusive;
  if (V.measure() == Measure::Cost && !V.Options.NeverRan)
    Inclusive.emplace(V.M, Measure::Cost);
  printTable(Text, V, Inclusive);
  if (!V.Options.NeverRan)
    printNeverRan(Text, V.Functions);
  Text.finish(V, Inclusive ? notesOnInclusiveCost(V.M) : std::vector<Note>());
}

} // namespace profcc
