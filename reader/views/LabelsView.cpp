#include "reader/views/LabelsView.h"

#include "reader/labels/LabelQuery.h"
#include "reader/names/Patterns.h"
#include "reader/views/Lookup.h"
#include "reader/views/Output.h"

#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using profcc::layout::ShareKind;

namespace profcc {
namespace {

constexpr const char *NoLabels =
    "the profile has no labels; LLVMPROF_LABEL gives a run one";

Expected<LabelAnswer> answerForPatch(const CompiledFiles &Code, StringRef Path,
                                     const Filter &Keep) {
  auto Buffer = errorOrToExpected(MemoryBuffer::getFileOrSTDIN(Path));
  Expected<LabelAnswer> Answer =
      Buffer ? findAffectedLabels(Code, (*Buffer)->getBuffer(), Keep)
             : Buffer.takeError();
  if (!Answer)
    return createStringError((Path == "-" ? "standard input" : Path) + ": " +
                             toString(Answer.takeError()));
  return Answer;
}

Expected<LabelAnswer> answerForPlace(const CompiledFiles &Code,
                                     const LabelQuestion &Asked) {
  auto [Pattern, Digits] = Asked.Place.rsplit(':');
  std::uint32_t Line = 0;
  if (Digits.getAsInteger(10, Line) || Line == 0)
    Pattern = Asked.Place;
  std::vector<std::uint32_t> Files = findFiles(Code.M, Pattern);
  if (Files.empty())
    return noMatch(Code.M, Sought::File, Pattern);
  if (Line && Files.size() > 1)
    return createStringError("'" + Pattern + "' may be " +
                             Code.M.Files[Files[0]].Path + " or " +
                             Code.M.Files[Files[1]].Path);
  Expected<LabelAnswer> Answer = findLabelsOn(Code, Files, Line);
  if (!Answer)
    return Answer;
  if (Answer->Unlabelled.Count && !Code.Counts.Labels.empty())
    Answer->Notes.push_back(
        {"unlabelled", (Asked.Place + " also ran outside any label").str()});
  // A filter must not skip a test that may have come there.
  if (Asked.FilterFor)
    addDoubtfulLabels(*Answer, Code, Files);
  else if (any_of(Asked.Chosen, [](const ShareOwner *Label) {
             return Label->Doubts & layout::ShareRecord::Mixed;
           }))
    Answer->Notes.push_back({"mixed-labels",
                             "a run could not keep its labels apart, so some "
                             "counts may be under the wrong one"});
  return Answer;
}

struct LabelRow : LabelAnswer::Row {
  StringRef Name;
};

void printFilter(TestRunner For, ArrayRef<LabelRow> Rows,
                 std::vector<Note> Notes, const Terminal &Out) {
  std::vector<StringRef> Skip, Run;
  for (const LabelRow &Row : Rows)
    (Row.isListed() ? Run : Skip).push_back(Row.Name);
  TestFilter Made = makeTestFilter(For, Skip, Run);
  if (Made.Unspelled)
    Notes.push_back(
        {"filter-limit",
         "the filter cannot name " + pluralise(Made.Unspelled, "test") +
             " that could be skipped" +
             (For == TestRunner::CTest ? "; --filter=ctest-file has no limit"
                                       : "")});
  printNotesToStandardError(Notes);
  Out.OS << Made.Text << '\n';
}

} // namespace

Expected<ShareOwners> chooseOwners(const DividedProfile &Counts, ShareKind Kind,
                                   ArrayRef<std::string> Patterns) {
  bool IsLabel = Kind == ShareKind::Label;
  ArrayRef<ShareOwner> All = IsLabel ? Counts.Labels : Counts.Ranks;
  std::string Noun = IsLabel ? "label" : "rank";
  std::vector<std::string> Names;
  for (const ShareOwner &Owner : All)
    Names.push_back(Owner.Name);
  std::vector<bool> IsChosen(All.size(), Patterns.empty());
  for (const std::string &Pattern : Patterns) {
    std::optional<GlobPattern> Glob;
    if (!is_contained(Names, Pattern))
      Glob = expectedToOptional(parseGlob(Pattern));
    bool Matches = false;
    for (auto [Index, Name] : enumerate(Names))
      if (Glob ? Glob->match(Name) : Name == Pattern)
        IsChosen[Index] = Matches = true;
    if (Matches)
      continue;
    std::string Hint = IsLabel ? suggest(Pattern, Names) : "";
    if (Hint.empty())
      Hint = All.empty() ? "; the profile has none"
                         : "; 'profread " + Noun + "s' lists them";
    return createStringError("no " + Twine(Noun) + " matches '" + Pattern +
                             "'" + Hint);
  }
  ShareOwners Chosen;
  for (auto [Index, Owner] : enumerate(All))
    if (IsChosen[Index])
      Chosen.push_back(&Owner);
  return Chosen;
}

Error showLabels(const CompiledFiles &Code, const LabelQuestion &Asked,
                 const ViewOptions &Options, const Terminal &Out) {
  StringRef Patch = Options.Coverage.Patch;
  bool ListsAll = Patch.empty() && Asked.Place.empty();
  // An empty list would say that no test needs to run.
  if (Code.Counts.Labels.empty() && !Patch.empty())
    return createStringError(NoLabels);
  Expected<LabelAnswer> Answer =
      ListsAll        ? findAllLabels(Code)
      : Patch.empty() ? answerForPlace(Code, Asked)
                      : answerForPatch(Code, Patch, Options.Keep);
  if (!Answer)
    return Answer.takeError();
  std::vector<Note> Notes = Code.Counts.Whole.Notes;
  append_range(Notes, Answer->Notes);
  if (Code.Counts.Labels.empty())
    Notes.push_back({"no-labels", NoLabels});

  std::vector<LabelRow> Rows;
  for (const ShareOwner *Label : Asked.Chosen)
    Rows.push_back(
        {Answer->Rows[Label - Code.Counts.Labels.data()], Label->Name});
  if (Asked.FilterFor) {
    printFilter(*Asked.FilterFor, Rows, std::move(Notes), Out);
    return Error::success();
  }
  if (!ListsAll)
    std::erase_if(Rows, [](const LabelRow &Row) { return !Row.isListed(); });
  // The tests to run are of no use in part.
  std::size_t Limit =
      Patch.empty() || Options.Top ? Options.rowLimit() : SIZE_MAX;
  Ranking<LabelRow> List = rank(std::move(Rows), Limit,
                                [](const LabelRow &Row) { return Row.Count; });

  Output Shown(Out, Options.Json, std::move(Notes));
  Shown.table("labels", List, [&](Record &R, const LabelRow &Row) {
    Qualifiers Qualified{.RanOnly = Row.RanOnly};
    R.count({ListsAll ? "Entries" : "Count", "count"}, Row.Count, Qualified);
    R.qualifiers(Qualified);
    R.text({"Label", "name"}, Row.Name);
    if (Patch.empty())
      return;
    R.attribute("reached", Row.First.has_value());
    if (Row.First && Options.Json)
      R.location(Code.M, *Row.First);
    if (Page *Text = Shown.page())
      R.text({"Reached"},
             Row.First ? Text->location(Code.M, *Row.First) : "(see the notes)",
             Column::Path);
  });
  if (Document *Json = Shown.json())
    Json->attribute("all_labels", Asked.Chosen.size());
  else if (!Patch.empty())
    Shown.page()->line("Selected " + Twine(List.Total) + " of " +
                       pluralise(Asked.Chosen.size(), "label") + ".");
  return Error::success();
}

} // namespace profcc
