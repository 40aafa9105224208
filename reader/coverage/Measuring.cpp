// Folds the model's functions into the coverage of each source file.

#include "reader/coverage/CoverageReport.h"
#include "reader/coverage/Exclusions.h"
#include "reader/coverage/Remarks.h"
#include "reader/model/Branches.h"
#include "reader/model/FileContents.h"
#include "reader/model/SourceFunctions.h"
#include "reader/names/Names.h"

#include "llvm/ADT/StringSet.h"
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
void makeNamesUnique(std::vector<CoveredFunction> &Functions) {
  StringSet<> Taken;
  for (CoveredFunction &F : Functions) {
    std::string Name = F.Name;
    for (unsigned Number = 2; !Taken.insert(F.Name).second; ++Number)
      F.Name = Name + "." + std::to_string(Number);
  }
}

/// A line on which a function starts or a branch stands is a line with code,
/// and it ran if they did.
void setLines(FileCoverage &File, ArrayRef<LineCount> Counts) {
  std::vector<CoveredLine> All;
  for (const LineCount &L : Counts)
    All.push_back({.Line = L.Line, .Count = L.Count});
  auto Merge = [&](const auto &Things) {
    std::vector<CoveredLine> More;
    for (const auto &Thing : Things)
      More.push_back({.Line = Thing.Line, .Count = Thing.Count});
    std::vector<CoveredLine> Earlier = std::exchange(All, {});
    std::ranges::merge(Earlier, More, std::back_inserter(All), {},
                       &CoveredLine::Line, &CoveredLine::Line);
  };
  Merge(File.Functions);
  Merge(File.Branches);

  // A line keeps its own count, unless that is zero and a function or a branch
  // on it ran.
  File.Lines.reserve(Counts.size());
  for (const CoveredLine &L : All)
    if (File.Lines.empty() || File.Lines.back().Line != L.Line)
      File.Lines.push_back(
          {L.Line, static_cast<std::uint32_t>(File.Lines.size()), L.Count});
    else if (File.Lines.back().Count == 0)
      File.Lines.back().Count = L.Count;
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

/// Files has an entry for each of the model's, here and below.
void addBranch(const Branch &B, const CoverageOptions &Options,
               std::vector<FileCoverage> &Files) {
  if (B.Where.Line && (Options.AssertBranches || !B.InAssert))
    Files[B.Where.File].Branches.push_back(
        {B.Where.Line, B.Column, B.Count,
         to_vector<2>(map_range(B.Arms, std::mem_fn(&Arm::Count)))});
}

void addFunction(const SourceFunction &Written, const CoverageOptions &Options,
                 std::vector<FileCoverage> &Files) {
  const Function &F = Written.first();
  // A name that an asm label gave starts with \1.
  Files[F.Where.File].Functions.push_back(
      {F.Name.ltrim('\1').str(), F.Where.Line,
       std::max<std::uint64_t>(Written.entries(), Written.ran()),
       Written.Instances});
  for (const Branch &B : Written.graphBranches())
    addBranch(B, Options, Files);
}

} // namespace

CoverageReport measureCoverage(const Model &M, FunctionList Functions,
                               const Filter &Keep,
                               const CoverageOptions &Options) {
  std::vector<FileCoverage> Files(M.Files.size());
  auto Measured = withVisitors(M, Functions, Keep);
  for (const SourceFunction &Written : functionsAsWritten(Measured))
    addFunction(Written, Options, Files);
  sumSourceBranches(Measured,
                    [&](const Branch &B) { addBranch(B, Options, Files); });

  CoverageReport Report;
  for (const FileLines &Counted : countSelectedLines(M, Functions, Keep)) {
    FileCoverage &File =
        Report.Files.emplace_back(std::move(Files[Counted.File]));
    File.File = Counted.File;
    assert(std::ranges::is_sorted(File.Functions, {}, &CoveredFunction::Line));
    makeNamesUnique(File.Functions);
    std::ranges::sort(File.Branches, {}, [](const CoveredBranch &B) {
      return std::pair(B.Line, B.Column);
    });
    setLines(File, Counted.Lines);
  }
  if (Options.ObeyComments)
    applyExclusions(M, Report);
  noteCopies(M, Report);
  return Report;
}

} // namespace profcc
