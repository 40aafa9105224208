#include "reader/labels/LabelQuery.h"

#include "reader/labels/LineReach.h"

using namespace llvm;
using profcc::layout::ShareRecord;

namespace profcc {

void LabelAnswer::Row::add(std::uint64_t More, bool IsFlag, SourceLine Where) {
  RanOnly |= IsFlag;
  Count = RanOnly ? 1 : SaturatingAdd(Count, More);
  First = std::min(First.value_or(Where), Where);
}

Expected<LabelAnswer> findAllLabels(const CompiledFiles &Code) {
  Expected<LineReach> Reached =
      LineReach::open(Code, std::vector<bool>(Code.M.Files.size(), true),
                      LineReach::Detail::Entries);
  if (!Reached)
    return Reached.takeError();
  LabelAnswer Answer;
  ArrayRef<PlacedFunction> All = Reached->functions();
  for (const ShareOwner &Label : Code.Counts.Labels) {
    LabelAnswer::Row &Row = Answer.Rows.emplace_back();
    for (auto [Index, Entries] : Reached->of(Label).Functions)
      Row.add(Entries, All[Index].RanOnly, All[Index].Where);
  }
  return Answer;
}

Expected<LabelAnswer> findLabelsOn(const CompiledFiles &Code,
                                   ArrayRef<std::uint32_t> Files,
                                   std::uint32_t Line) {
  std::vector<bool> Wanted(Code.M.Files.size());
  for (std::uint32_t File : Files)
    Wanted[File] = true;
  Expected<LineReach> Reached = LineReach::open(Code, Wanted);
  if (!Reached)
    return Reached.takeError();
  auto IsAsked = [&](SourceLine Where) { return !Line || Where.Line == Line; };
  auto RowOf = [&](const Reach &Its) {
    LabelAnswer::Row Row;
    for (const Reach::Line &Each : Its.Lines)
      Row.add(Each.Count, Each.RanOnly, Each.Where);
    return Row;
  };
  if (Line && none_of(Reached->functions(), [&](const PlacedFunction &Each) {
        return any_of(Each.Counted, IsAsked);
      }))
    return createStringError(Code.M.Files[Files.front()].Path + ":" +
                             Twine(Line) + " has no code that is counted");
  Reached->narrow(
      [&](std::uint32_t, SourceLine Where) { return IsAsked(Where); });
  LabelAnswer Answer;
  for (const ShareOwner &Label : Code.Counts.Labels)
    Answer.Rows.push_back(RowOf(Reached->of(Label)));
  Answer.Unlabelled = RowOf(Reached->unlabelled());
  return Answer;
}

void addDoubtfulLabels(LabelAnswer &Answer, const CompiledFiles &Code,
                       ArrayRef<std::uint32_t> Files) {
  if (Files.empty())
    return;
  std::vector<bool> HasFile(Code.Counts.Whole.Builds.size());
  for (const CompiledFiles::Module &Module : Code.Modules)
    if (any_of(Module.Files, [&](auto F) { return is_contained(Files, F); }))
      HasFile[Module.BuildIndex] = true;

  auto Mark = [&](const char *Kind, const char *Why, auto Applies) {
    std::vector<StringRef> Names;
    for (auto [Label, Row] : zip_equal(Code.Counts.Labels, Answer.Rows)) {
      if (Row.isListed() || !Applies(Label))
        continue;
      Row.MayBeAffected = true;
      Names.emplace_back(Label.Name);
    }
    if (!Names.empty())
      Answer.Notes.push_back(
          {Kind, ("selected '" + Names.front() + "'" +
                  (Names.size() > 1
                       ? " and " + std::to_string(Names.size() - 1) + " more"
                       : "") +
                  ", as " + Why)
                     .str()});
  };
  Mark("lacks-counts", "the profile lacks some counts",
       [&](const ShareOwner &) { return Code.Counts.LacksCounts; });
  Mark("outdated-label", "it ran a build that has been replaced since",
       [](const ShareOwner &Label) { return Label.IsOutdated; });
  Mark("mixed-labels", "its run could not keep its labels apart",
       [](const ShareOwner &Label) {
         return (Label.Doubts & ShareRecord::Mixed) != 0;
       });
  Mark("unfinished-label",
       "it did not reach exit, so the last code that it ran may have no count",
       [&](const ShareOwner &Label) {
         return any_of(Label.Shares, [&](const auto &Each) {
           return HasFile[Each.first] &&
                  (Each.second.Doubts & ShareRecord::Unfinished);
         });
       });
}

} // namespace profcc
