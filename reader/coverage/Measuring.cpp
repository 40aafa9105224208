// Folds the model's functions into the coverage of each source file.

#include "reader/coverage/CoverageReport.h"
#include "reader/coverage/DecisionCoverage.h"
#include "reader/coverage/Exclusions.h"
#include "reader/coverage/Remarks.h"
#include "reader/load/Bodies.h"
#include "reader/model/Branches.h"
#include "reader/model/Lines.h"
#include "reader/model/SourceFunctions.h"
#include "reader/names/Names.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Path.h"

#include <map>

using namespace llvm;

namespace profcc {
namespace {

/// Code that came as bitcode, or from version 1, has no positions in the source
/// to group by. Its functions are one if they share a line and a name, but for
/// template arguments.
std::vector<SourceFunction> functionsAsWritten(FunctionList Functions) {
  std::vector<SourceFunction> Groups = groupBySource(Functions), Joined;
  std::vector<SourceLine> Lines;
  for (const SourceFunction &Group : Groups)
    Lines.push_back(Group.first().Where);
  assert(std::ranges::is_sorted(Lines));
  std::map<std::pair<SourceLine, std::string>, std::size_t> ByLineAndName;
  for (SourceFunction &Group : Groups) {
    const Function &F = Group.first();
    std::size_t Index = Joined.size();
    // Folding a name is slow, and most functions have a line to themselves.
    if (F.Origin == FunctionOrigin::Unknown &&
        std::ranges::equal_range(Lines, F.Where).size() > 1)
      Index = ByLineAndName.try_emplace({F.Where, foldedName(F.Name)}, Index)
                  .first->second;
    if (Index == Joined.size())
      Joined.push_back(std::move(Group));
    else
      append_range(Joined[Index].Instances, Group.Instances);
  }
  return Joined;
}

/// Two functions can have one name, as in the two arms of an #if.
void nameFunctions(std::vector<CoveredFunction> &Functions) {
  DenseSet<StringRef> Taken(Functions.size());
  for (CoveredFunction &F : Functions) {
    // A name that an asm label gave starts with \1.
    StringRef Name = F.Instances.front()->Name.ltrim('\1');
    F.Name = Name;
    for (unsigned Number = 2; !Taken.insert(F.Name).second; ++Number)
      F.Name = Name.str() + "." + std::to_string(Number);
  }
}

/// A line on which a function starts or a branch stands is a line with code,
/// and it ran if they did.
void setLines(FileCoverage &File, ArrayRef<LineCount> Counts) {
  File.Lines.reserve(Counts.size());
  for (const LineCount &L : Counts)
    File.Lines.push_back({.Line = L.Line, .Count = L.Count});
  auto Add = [&](const auto &Things) {
    auto Line = File.Lines.begin();
    for (const auto &Thing : Things) {
      while (Line != File.Lines.end() && Line->Line < Thing.Line)
        ++Line;
      if (Line == File.Lines.end() || Line->Line != Thing.Line)
        Line = File.Lines.insert(Line, {.Line = Thing.Line});
      // A line keeps its own count, unless that is zero.
      if (Line->Count == 0)
        Line->Count = Thing.Count;
    }
  };
  Add(File.Functions);
  Add(File.Branches);
  for (auto [Position, Line] : enumerate(File.Lines))
    Line.Position = Position;
}

/// Notes a source that is in the profile under two paths. Each copy would seem
/// to miss the lines that only the other ran.
void noteCopies(const Model &M, CoverageReport &Report) {
  Remarks Copies;
  std::map<std::pair<StringRef, std::array<std::uint8_t, 16>>, StringRef> Paths;
  for (const FileCoverage &Measured : Report.Files) {
    const SourceFile &File = M.Files[Measured.File];
    if (File.Digests.empty())
      continue;
    auto [First, IsNew] = Paths.try_emplace(
        {sys::path::filename(File.Path), File.Digests.front()}, File.Path);
    if (!IsNew)
      Copies.add("source-copied",
                 File.Path + " has the text of " + First->second +
                     "; --path-map=FROM=TO makes them one file");
  }
  Copies.appendTo(Report.Notes);
}

std::uint32_t lastLineIn(std::uint32_t File, const SourceFunction &Written) {
  std::uint32_t Last = Written.first().Where.Line;
  for (const Function *Instance : Written.Instances)
    for (const FunctionLine &L : Instance->Lines)
      if (L.Where.File == File && L.HasCount)
        Last = std::max(Last, L.Where.Line);
  return Last;
}

/// Functions are those that have code in the file.
FileCoverage measureFile(std::uint32_t Index, FunctionList Functions,
                         const CoverageOptions &Options) {
  FileCoverage File;
  File.File = Index;
  std::vector<LineCount> Counts = countLinesIn(Index, Functions);
  if (Counts.empty())
    return File;

  auto AddBranch = [&](const Branch &B) {
    if (B.Where.File == Index && B.Where.Line &&
        (Options.AssertBranches || !B.InAssert))
      File.Branches.push_back(
          {B.Where.Line, B.Column, B.Count,
           to_vector<2>(map_range(B.Arms, std::mem_fn(&Arm::Count)))});
  };
  for (const SourceFunction &Written : functionsAsWritten(Functions)) {
    if (SourceLine Where = Written.first().Where; Where.File == Index)
      File.Functions.push_back(
          {"", Where.Line, lastLineIn(Index, Written),
           std::max<std::uint64_t>(Written.entries(), Written.ran()),
           Written.Instances});
    for_each(Written.graphBranches(), AddBranch);
  }
  sumSourceBranches(Functions, AddBranch);

  assert(std::ranges::is_sorted(File.Functions, {}, &CoveredFunction::Line));
  auto PositionOf = [](const CoveredBranch &B) {
    return std::pair(B.Line, B.Column);
  };
  if (!std::ranges::is_sorted(File.Branches, {}, PositionOf))
    std::ranges::sort(File.Branches, {}, PositionOf);
  setLines(File, Counts);
  return File;
}

/// Its lines are left out unless it may have comments that exclude some.
std::optional<SourceText> readChecked(const SourceFile &File,
                                      std::vector<Note> &Notes) {
  Expected<SourceText> Source = readSource(File, ExclusionSign);
  if (!Source) {
    Notes.push_back({"source-missing",
                     "cannot read " + toString(Source.takeError()) +
                         "; --path-map=FROM=TO says where sources have moved"});
    return std::nullopt;
  }
  if (Source->Changed)
    Notes.push_back({"source-changed",
                     Source->Path + " has changed since it was compiled; build "
                                    "it and run the tests again"});
  return std::move(*Source);
}

/// Those that Keep selects, less the system headers that nobody asked for. A
/// pattern that finds nothing else asks for them.
std::vector<std::uint32_t> filesToMeasure(const Model &M, const Filter &Keep,
                                          const CoverageOptions &Options) {
  std::vector<std::uint32_t> Files = selectFiles(M, Keep);
  if (Options.SystemHeaders)
    return Files;
  auto IsSystem = [&](std::uint32_t File) { return M.Files[File].IsSystem; };
  DenseSet<std::uint32_t> Asked;
  for (const std::string &Pattern : Keep.Files) {
    Filter Alone;
    Alone.Files = {Pattern};
    if (auto Found = selectFiles(M, Alone); all_of(Found, IsSystem))
      Asked.insert(Found.begin(), Found.end());
  }
  std::erase_if(Files, [&](std::uint32_t File) {
    return IsSystem(File) && !Asked.contains(File);
  });
  return Files;
}

/// Those of the functions that may have code in the files.
std::vector<const Function *>
functionsToMeasure(const Model &M, FunctionList Functions, const Filter &Keep,
                   ArrayRef<std::uint32_t> Files) {
  BitVector IsMeasured(M.Files.size()), Visits(M.Functions.size());
  for (std::uint32_t File : Files)
    IsMeasured.set(File);
  for (const Visit &Each : M.Visits)
    if (IsMeasured[Each.File])
      Visits.set(Each.Visitor);
  std::vector<const Function *> Kept = withVisitors(M, Functions, Keep);
  std::erase_if(Kept, [&](const Function *F) {
    return !IsMeasured[F->Where.File] && !Visits[M.idOf(*F)];
  });
  return Kept;
}

/// Visits each of the selected files that has lines, from several threads.
void measureFiles(const Model &M, FunctionList Functions,
                  ArrayRef<std::uint32_t> Selected,
                  const CoverageOptions &Options,
                  function_ref<void(FileCoverage)> Visit) {
  forEachFile(M, Functions, BodyParts::Coverage,
              [&](std::uint32_t Index, FunctionList Its) {
                if (!std::ranges::binary_search(Selected, Index))
                  return;
                if (FileCoverage File = measureFile(Index, Its, Options);
                    !File.Lines.empty())
                  Visit(std::move(File));
              });
}

} // namespace

CoverageReport measureCoverage(const Model &M, FunctionList Functions,
                               const Filter &Keep,
                               const CoverageOptions &Options) {
  struct Measured {
    FileCoverage File;
    std::vector<std::uint32_t> Excluded;
    std::vector<Note> Notes;
  };
  std::vector<Measured> Files(M.Files.size());
  std::vector<std::uint32_t> Selected = filesToMeasure(M, Keep, Options);
  auto Kept = functionsToMeasure(M, Functions, Keep, Selected);
  FoundDecisions Decisions = findDecisions(M, Kept, Options);
  measureFiles(M, Kept, Selected, Options, [&](FileCoverage File) {
    Measured &Its = Files[File.File];
    nameFunctions(File.Functions);
    File.Decisions = std::move(Decisions.ByFile[File.File]);
    std::optional<SourceText> Source =
        readChecked(M.Files[File.File], Its.Notes);
    if (Source && Options.ObeyComments)
      Its.Excluded = applyExclusions(*Source, File, Its.Notes);
    Its.File = std::move(File);
  });

  CoverageReport Report;
  Remarks Noted, Doubted;
  for (auto &[File, Excluded, Notes] : Files) {
    for (std::uint32_t Line : Excluded)
      Report.Excluded.push_back({File.File, Line});
    for (const Note &Each : Notes) {
      Noted.add(Each.Kind, Each.Text);
      // A name that only a #line directive gave need not be that of a file.
      if (Each.Kind == "source-changed" ||
          (Each.Kind == "source-missing" &&
           !M.Files[File.File].Digests.empty()))
        Doubted.add(Each.Kind, Each.Text);
    }
    if (!File.Decisions.empty())
      Report.McdcTitle = Options.ByMasking ? "Masking MC/DC" : "MC/DC";
    if (!File.Lines.empty())
      Report.Files.push_back(std::move(File));
  }
  Noted.appendTo(Report.Notes);
  Doubted.appendTo(Report.Doubts);
  noteCopies(M, Report);
  Report.UnknownDecisions = std::move(Decisions.Unknown);
  return Report;
}

Coverage measureTotals(const Model &M, FunctionList Functions,
                       const Filter &Keep, const CoverageOptions &Options) {
  std::vector<Coverage> ByFile(M.Files.size());
  std::vector<std::uint32_t> Selected = filesToMeasure(M, Keep, Options);
  auto Kept = functionsToMeasure(M, Functions, Keep, Selected);
  measureFiles(M, Kept, Selected, Options, [&](FileCoverage File) {
    std::vector<Note> Unused;
    if (Options.ObeyComments)
      if (auto Source = readChecked(M.Files[File.File], Unused))
        applyExclusions(*Source, File, Unused);
    ByFile[File.File] = File.totals();
  });
  Coverage Sum;
  for (const Coverage &Each : ByFile)
    Sum += Each;
  return Sum;
}

} // namespace profcc
