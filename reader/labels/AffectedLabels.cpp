// Selects the labels that a patch may affect. Whatever cannot be proved
// harmless to a label selects it.

#include "reader/labels/EditPlacement.h"
#include "reader/labels/LabelQuery.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace profcc {
namespace {

/// A header may be included where it gives no code, which leaves no trace.
bool isNeverIncludedUnseen(const SourceFile &File) {
  return is_contained({".c", ".cc", ".cpp", ".cxx", ".c++", ".C"},
                      sys::path::extension(File.Path));
}

class LabelSelector {
public:
  explicit LabelSelector(const CompiledFiles &Code) : Code(Code) {
    Answer.Rows.resize(Code.Counts.Labels.size());
  }

  void add(const PatchedFile &Patched);
  Expected<LabelAnswer> finish();

private:
  std::vector<std::uint32_t> candidatesFor(const PatchedFile &Patched) const;
  std::string nameOf(SourceLine Where) const {
    return Names.at(Where.File) + ":" + std::to_string(Where.Line);
  }
  void explain(const char *Kind, const Twine &Text);
  void selectAll(const char *Kind, const Twine &Why);
  void selectUsersOf(const EditPlacement::Unplaced &Edit);

  const CompiledFiles &Code;
  LabelAnswer Answer;
  std::vector<std::pair<std::uint32_t, RevisionPair>> Edited;
  std::map<std::uint32_t, std::string> Names; ///< As the patch has them.
};

void LabelSelector::explain(const char *Kind, const Twine &Text) {
  constexpr std::ptrdiff_t MostOfAKind = 5;
  bool IsOneMore = count_if(Answer.Notes, [&](const Note &Each) {
                     return Each.Kind == Kind;
                   }) >= MostOfAKind;
  Answer.Notes.push_back({Kind, Text.str()});
  if (IsOneMore)
    Answer.Notes.back().Effects = Note::Routine;
}

void LabelSelector::selectAll(const char *Kind, const Twine &Why) {
  for (LabelAnswer::Row &Row : Answer.Rows)
    Row.MayBeAffected = true;
  explain(Kind, "selected all labels, as " + Why);
}

/// A variable or a type of one file can matter to a run that executes no code
/// of that file. But it cannot leave a program, as it can a library.
void LabelSelector::selectUsersOf(const EditPlacement::Unplaced &Edit) {
  std::string Why = nameOf(Edit.Where) + " changes " + Edit.What;
  std::set<std::size_t> Builds;
  for (const CompiledFiles::Module &Module : Code.Modules)
    if (is_contained(Module.Files, Edit.Where.File))
      Builds.insert(Module.BuildIndex);
  // A program that ran under no label may have generated code for the others.
  auto IsLabelledProgram = [&](std::size_t Index) {
    return Code.Counts.IsProgram[Index] &&
           any_of(Code.Counts.Labels, [&](const ShareOwner &Label) {
             return Label.Shares.contains(Index);
           });
  };
  if (!isNeverIncludedUnseen(Code.M.Files[Edit.Where.File]) ||
      !all_of(Builds, IsLabelledProgram))
    return selectAll("unplaced", Why);
  for (auto [Label, Row] : zip_equal(Code.Counts.Labels, Answer.Rows))
    Row.MayBeAffected |= any_of(Label.Shares, [&](const auto &Each) {
      return Builds.contains(Each.first);
    });
  explain("unplaced",
          "selected all labels of the programs that have the file, as " + Why);
}

/// The patch does not say which folder its names start from.
std::vector<std::uint32_t>
LabelSelector::candidatesFor(const PatchedFile &Patched) const {
  auto IsNamed = [&](const std::string &Path) {
    return any_of(Patched.Names, [&](StringRef Name) {
      return ("/" + Path)
          .ends_with("/" +
                     sys::path::remove_leading_dotslash(Name).ltrim('/').str());
    });
  };
  std::vector<std::uint32_t> Found;
  for (auto [Index, File] : enumerate(Code.M.Files))
    if (IsNamed(File.Path) || any_of(File.CompiledAs, IsNamed))
      Found.push_back(Index);
  return Found;
}

void LabelSelector::add(const PatchedFile &Patched) {
  const std::string &Name = Patched.Names.back();
  if (Patched.ChangesWholeFile)
    return selectAll("whole-file",
                     "the patch adds, removes, renames or replaces " + Name);
  std::vector<std::uint32_t> Candidates = candidatesFor(Patched);
  if (Candidates.empty())
    return selectAll("uncounted-file",
                     "the patch changes " + Name +
                         ", which has no counted code; --exclude leaves out a "
                         "file that no test depends on");
  std::size_t Known = Edited.size();
  for (std::uint32_t File : Candidates) {
    for (RevisionPair &Texts : findRevisions(Code.M.Files[File], Patched)) {
      Edited.emplace_back(File, std::move(Texts));
      Names[File] = Name;
    }
  }
  if (Edited.size() == Known)
    selectAll("other-revision",
              Code.M.Files[Candidates.front()].Path +
                  " cannot be read, or was compiled from another text than "
                  "the patch starts from");
}

Expected<LabelAnswer> LabelSelector::finish() {
  std::vector<bool> Wanted(Code.M.Files.size());
  for (std::uint32_t File : make_first_range(Names))
    Wanted[File] = true;
  Expected<LineReach> Reached = LineReach::open(Code, Wanted);
  if (!Reached)
    return Reached.takeError();
  ArrayRef<PlacedFunction> All = Reached->functions();
  EditPlacement Edits;
  for (const auto &[File, Texts] : Edited)
    Edits.add(File, Texts, All);

  std::set<std::uint32_t> Changed;
  for (const EditPlacement::Unplaced &Edit : Edits.Rest) {
    selectUsersOf(Edit);
    Changed.insert(Edit.Where.File);
  }
  for (SourceLine Where : Edits.Lines)
    Changed.insert(Where.File);
  for (std::uint32_t Index : Edits.Functions)
    Changed.insert(All[Index].Where.File);

  Reached->narrow([&](std::uint32_t Index, SourceLine Where) {
    return Edits.Functions.contains(Index) || Edits.Lines.contains(Where);
  });
  // A label has the highest count of the changed places.
  auto Count = [&](const Reach &Its, LabelAnswer::Row &Row) {
    auto Raise = [&](std::uint64_t To, bool RanOnly, SourceLine Where) {
      Row.add(To - std::min(To, Row.Count), RanOnly, Where);
    };
    for (const Reach::Line &Each : Its.Lines)
      if (Edits.Lines.contains(Each.Where))
        Raise(Each.Count, Each.RanOnly, Each.Where);
    for (auto [Index, Entries] : Its.Functions)
      if (Edits.Functions.contains(Index))
        Raise(std::max<std::uint64_t>(Entries, 1), All[Index].RanOnly,
              All[Index].Where);
  };
  for (auto [Label, Row] : zip_equal(Code.Counts.Labels, Answer.Rows))
    Count(Reached->of(Label), Row);
  LabelAnswer::Row Outside;
  Count(Reached->unlabelled(), Outside);
  if (Outside.First)
    selectAll("unlabelled", nameOf(*Outside.First) +
                                " ran outside any label, perhaps to prepare "
                                "for all of them");
  addDoubtfulLabels(Answer, Code, to_vector(Changed));
  return std::move(Answer);
}

bool isExcludedBy(const Filter &Keep, const PatchedFile &Patched) {
  Model OfOneFile;
  OfOneFile.Files.emplace_back().Path = Patched.Names.back();
  return selectFiles(OfOneFile, Keep).empty();
}

} // namespace

Expected<LabelAnswer> findAffectedLabels(const CompiledFiles &Code,
                                         StringRef Patch, const Filter &Keep) {
  Expected<std::vector<PatchedFile>> Files = parseWholePatch(Patch);
  if (!Files)
    return Files.takeError();
  LabelSelector Selector(Code);
  for (const PatchedFile &Patched : *Files)
    if (!isExcludedBy(Keep, Patched))
      Selector.add(Patched);
  Expected<LabelAnswer> Answer = Selector.finish();
  if (Answer && Files->empty())
    Answer->Notes.push_back({"patch-empty",
                             "the patch is empty, as it also is if the command "
                             "that was to write it failed"});
  return Answer;
}

} // namespace profcc
