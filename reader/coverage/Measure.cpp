// Folds the model's functions into the coverage of each source file.

#include "reader/coverage/CoverageReport.h"
#include "reader/coverage/Exclusions.h"
#include "reader/model/FileContents.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

#include <map>

using namespace llvm;

namespace profcc {
namespace {

/// Adds up counts among which may be flags, which are no numbers to add.
class CountSum {
public:
  void add(std::uint64_t Count, bool IsFlag) {
    Sum = SaturatingAdd(Sum, Count);
    FlagIsSet |= IsFlag && Count;
  }
  std::uint64_t value() const { return FlagIsSet ? 1 : Sum; }

private:
  std::uint64_t Sum = 0;
  bool FlagIsSet = false;
};

std::vector<CoveredFunction> foldFunctions(FunctionList Functions) {
  MapVector<StringRef, SmallVector<const Function *, 1>> ByName;
  // A name that an asm label gave starts with \1.
  for (const Function *F : Functions)
    ByName[F->Name.ltrim('\1')].push_back(F);

  std::vector<CoveredFunction> Folded;
  for (auto &[Name, Forms] : ByName) {
    CountSum Entries;
    for (const Function *F : Forms)
      Entries.add(F->Entries, F->RanOnly);
    // #if can put the forms on different lines. Name one that ran.
    auto *Ran = find_if(Forms, [](auto *F) { return F->Entries || F->Work; });
    bool AnyRan = Ran != Forms.end();
    Folded.push_back({Name, (AnyRan ? *Ran : Forms.front())->Where.Line,
                      std::max<std::uint64_t>(Entries.value(), AnyRan),
                      std::move(Forms)});
  }
  std::ranges::sort(Folded, {}, [](const CoveredFunction &F) {
    return std::pair(F.Line, F.Name);
  });
  return Folded;
}

/// Sums what one branch of the source became in several functions.
CoveredBranch foldBranch(ArrayRef<const OwnedBranch *> Copies) {
  const OwnedBranch &First = *Copies.front();
  CoveredBranch Folded{First.Where.Line, First.Column, {}};
  SmallVector<CountSum, 2> Sums;
  StringMap<std::size_t> ByLabel;
  for (const OwnedBranch *Copy : Copies) {
    // In the instances of a template, `case N:` has different labels. Under
    // other macros, a function may have other cases.
    bool ByPosition = Copy->Owner->Name != First.Owner->Name &&
                      Copy->Arms.size() == First.Arms.size();
    for (auto [Position, Arm] : enumerate(Copy->Arms)) {
      std::size_t Index = Position;
      if (!ByPosition) {
        std::string Label = armLabel(*Copy->Owner, *Arm);
        Index = ByLabel.try_emplace(Label, Sums.size()).first->second;
        if (Copy == &First || Index == Sums.size()) {
          Index = Sums.size();
          Folded.Arms.push_back({std::move(Label)});
          Sums.emplace_back();
        }
      }
      Sums[Index].add(Arm->Count, Copy->Owner->RanOnly);
    }
  }
  for (auto [Arm, Sum] : zip_equal(Folded.Arms, Sums))
    Arm.Count = Sum.value();
  return Folded;
}

/// Branches are ordered by line, column and function.
std::vector<CoveredBranch> foldBranches(ArrayRef<OwnedBranch> Branches) {
  std::vector<CoveredBranch> Folded;
  for (ArrayRef<OwnedBranch> Rest = Branches; !Rest.empty();) {
    ArrayRef<OwnedBranch> Here = Rest.take_while([&](const OwnedBranch &B) {
      return B.Where == Rest.front().Where && B.Column == Rest.front().Column;
    });
    Rest = Rest.drop_front(Here.size());

    // A macro puts all of its branches in one column. The second of a kind in
    // one function is then taken to be the second of that kind in another.
    std::map<std::pair<const Function *, Branch::Form>, unsigned> Seen;
    std::map<std::pair<unsigned, Branch::Form>,
             SmallVector<const OwnedBranch *, 1>>
        Copies;
    for (const OwnedBranch &B : Here)
      Copies[{Seen[{B.Owner, B.Kind}]++, B.Kind}].push_back(&B);
    for (const auto &Same : make_second_range(Copies))
      Folded.push_back(foldBranch(Same));
  }
  return Folded;
}

/// A line on which a function starts or a branch stands is a line with code,
/// and it ran if they did.
std::vector<CoveredLine> foldLines(ArrayRef<LineCount> Counts,
                                   const FileCoverage &File) {
  std::map<std::uint32_t, std::uint64_t> ByLine;
  for (const LineCount &L : Counts)
    ByLine.emplace_hint(ByLine.end(), L.Line, L.Count);
  for (const CoveredFunction &F : File.Functions)
    if (std::uint64_t &Count = ByLine[F.Line]; Count == 0)
      Count = F.Count;
  for (const CoveredBranch &B : File.Branches)
    if (std::uint64_t &Count = ByLine[B.Line]; Count == 0)
      for (const CoveredArm &Arm : B.Arms)
        Count = SaturatingAdd(Count, Arm.Count);

  std::vector<CoveredLine> Lines;
  Lines.reserve(ByLine.size());
  for (auto [Line, Count] : ByLine)
    Lines.push_back({Line, static_cast<std::uint32_t>(Lines.size()), Count});
  return Lines;
}

} // namespace

CoverageReport measureCoverage(const Model &M, FunctionList Functions,
                               const Filter &Keep,
                               const CoverageOptions &Options) {
  CoverageReport Report;
  for (const FileContents &Contents : groupByFile(M, Functions, Keep)) {
    FileCoverage &File = Report.Files.emplace_back();
    File.File = Contents.File;
    File.Functions = foldFunctions(Contents.Functions);
    File.Branches = foldBranches(Contents.Branches);
    File.Lines = foldLines(Contents.Lines, File);
  }
  if (Options.ObeyComments)
    applyExclusions(M, Report);
  return Report;
}

} // namespace profcc
