#include "reader/diff/Obstacles.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;

namespace profcc {
namespace {

using NameSet = std::set<StringRef>;

/// What tells one program from another. Two tools may share all of a library,
/// so functions are taken from the files that define main, if any does.
struct Identity {
  explicit Identity(const Model &M) {
    for (const Execution &Run : M.Executions)
      if (!Run.Arguments.empty())
        Commands.insert(sys::path::filename(Run.Arguments.front()));
    std::set<std::uint32_t> WithMain;
    for (const Function &F : M.Functions)
      if (F.Name == "main")
        WithMain.insert(F.Where.File);
    for (const Function &F : M.Functions) {
      if (WithMain.empty() ? M.fileOf(F).IsSystem
                           : !WithMain.contains(F.Where.File))
        continue;
      Files.insert(sys::path::filename(M.fileOf(F).Path));
      if (F.Name != "main")
        Functions.insert(F.Name);
    }
  }

  NameSet Commands, Files, Functions;
};

/// A program may be renamed, and it may be rewritten, but not both at once.
bool isSameProgram(const Identity &Old, const Identity &New) {
  auto Shared = [](const NameSet &A, const NameSet &B) {
    return set_intersection(A, B).size();
  };
  bool SameFile = Shared(Old.Files, New.Files) != 0;
  bool SameCommand = Shared(Old.Commands, New.Commands) != 0;
  if (SameFile && SameCommand)
    return true;
  std::size_t Most = std::max(Old.Functions.size(), New.Functions.size());
  std::size_t Fewest = std::min(Old.Functions.size(), New.Functions.size());
  if (Fewest == 0)
    return SameFile;
  return 2 * Shared(Old.Functions, New.Functions) >= (SameFile ? Fewest : Most);
}

} // namespace

ArrayRef<StringRef> obstacleKinds() {
  static constexpr StringRef Kinds[] = {"different-programs",
                                        "unequal-runs",
                                        "unequal-detail",
                                        "different-targets",
                                        "unfinished",
                                        "running",
                                        "lost",
                                        "exit-in-handler",
                                        "wrapped",
                                        "saturated",
                                        "estimated-cost",
                                        "unpriced-calls"};
  return Kinds;
}

std::vector<Note> notesOnPair(const Model &Old, const Model &New, Measure By) {
  std::vector<Note> Notes;
  for (const Note &Each : Old.Notes)
    Notes.push_back({Each.Kind, "in the old profile, " + Each.Text});
  for (const Note &Each : New.Notes)
    Notes.push_back({Each.Kind, "in the new profile, " + Each.Text});
  if (!isSameProgram(Identity(Old), Identity(New)))
    Notes.push_back(
        {"different-programs", "the profiles are of different programs"});
  if (Old.runs() != New.runs())
    Notes.push_back(
        {"unequal-runs",
         formatv("the old profile sums {0} run{1} and the new one {2}",
                 Old.runs(), Old.runs() == 1 ? "" : "s", New.runs())});
  if (By == Measure::Cost && Old.CostsAreEstimated != New.CostsAreEstimated)
    Notes.push_back(
        {"unequal-detail",
         formatv("only the {0} profile has an estimated cost, from -flto, "
                 "bitcode or an earlier profcc; rebuild it",
                 Old.CostsAreEstimated ? "old" : "new")});
  if (By == Measure::Cost && Old.Targets != New.Targets) {
    auto NamesOf = [](const Model &M) {
      std::vector<std::string> Names;
      for (const Platform &Target : M.Targets)
        Names.push_back(Target.name());
      return join(Names, " and ");
    };
    Notes.push_back(
        {"different-targets", "the old profile is for " + NamesOf(Old) +
                                  ", and the new one for " + NamesOf(New)});
  }
  return Notes;
}

} // namespace profcc
