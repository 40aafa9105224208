// Folds the model's functions into the coverage of each source file.

#include "reader/coverage/CoverageReport.h"
#include "reader/coverage/Exclusions.h"
#include "reader/coverage/Remarks.h"
#include "reader/load/Bodies.h"
#include "reader/model/Branches.h"
#include "reader/model/Lines.h"
#include "reader/model/SourceFunctions.h"
#include "reader/names/Names.h"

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
          {"", Where.Line,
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

/// Visits each file that Keep selects and that has lines, from several threads.
void measureFiles(const Model &M, FunctionList Functions, const Filter &Keep,
                  const CoverageOptions &Options,
                  function_ref<void(FileCoverage)> Visit) {
  std::vector<std::uint32_t> Selected = selectFiles(M, Keep);
  forEachFile(M, withVisitors(M, Functions, Keep), BodyParts::Coverage,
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
  measureFiles(M, Functions, Keep, Options, [&](FileCoverage File) {
    Measured &Its = Files[File.File];
    nameFunctions(File.Functions);
    if (Options.ObeyComments)
      Its.Excluded = applyExclusions(M.Files[File.File], File, Its.Notes);
    Its.File = std::move(File);
  });

  CoverageReport Report;
  Remarks Noted;
  for (auto &[File, Excluded, Notes] : Files) {
    for (std::uint32_t Line : Excluded)
      Report.Excluded.push_back({File.File, Line});
    for (const Note &Each : Notes)
      Noted.add(Each.Kind, Each.Text);
    if (!File.Lines.empty())
      Report.Files.push_back(std::move(File));
  }
  Noted.appendTo(Report.Notes);
  noteCopies(M, Report);
  return Report;
}

Coverage measureTotals(const Model &M, FunctionList Functions,
                       const Filter &Keep, const CoverageOptions &Options) {
  std::vector<Coverage> ByFile(M.Files.size());
  measureFiles(M, Functions, Keep, Options, [&](FileCoverage File) {
    std::vector<Note> Unused;
    if (Options.ObeyComments)
      applyExclusions(M.Files[File.File], File, Unused);
    ByFile[File.File] = File.totals();
  });
  Coverage Sum;
  for (const Coverage &Each : ByFile)
    Sum += Each;
  return Sum;
}

} // namespace profcc
