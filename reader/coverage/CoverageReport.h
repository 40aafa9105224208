// How much of the source ran. Every output that shows coverage draws it from
// here, so that all show the same figures.
//
// Coverage is of the source, where the model is of compiled functions. A
// template is one function, and an arm of its branch is covered if any instance
// took it. The same goes for a function compiled under two sets of macros.
// Counts and flags serve equally well.

#ifndef PROFCC_READER_COVERAGE_COVERAGEREPORT_H
#define PROFCC_READER_COVERAGE_COVERAGEREPORT_H

#include "reader/coverage/CoverageOptions.h"
#include "reader/coverage/CoveredDecision.h"
#include "reader/model/Coverage.h"
#include "reader/model/Filter.h"

#include "llvm/ADT/SmallVector.h"

namespace profcc {

// Each Count below is a sum over the functions that share the code. If one that
// has only flags ran that code, it is 1.

struct CoveredLine {
  std::uint32_t Line = 0;
  /// Its position among the file's lines that have code, left out or not.
  std::uint32_t Position = 0;
  std::uint64_t Count = 0;
};

struct CoveredFunction {
  /// The linkage name of its first instance. It is unique in its file, by a
  /// suffix such as ".2" if need be.
  std::string Name;
  std::uint32_t Line = 0;
  std::uint32_t LastLine = 0; ///< The last in its file on which it has code.
  std::uint64_t Count = 0;    ///< Its entries, and at least 1 if it ran.
  /// They have bodies only if they had them before coverage was measured.
  llvm::SmallVector<const Function *, 1> Instances;
};

struct CoveredBranch {
  std::uint32_t Line = 0;
  std::uint32_t Column = 0;
  std::uint64_t Count = 0;
  llvm::SmallVector<std::uint64_t, 2> Arms; ///< How often each was taken.

  /// How many of its arms were taken.
  Ratio taken() const;
};

/// Lines that never ran, with no other code between them.
struct LineRange {
  std::uint32_t First = 0;
  std::uint32_t Last = 0;
};

/// What counts towards the coverage of one file. Each list is ordered by line.
struct FileCoverage {
  std::uint32_t File = 0; ///< An index into Model::Files.
  std::vector<CoveredLine> Lines;
  std::vector<CoveredFunction> Functions; ///< Each starts on one of Lines.
  std::vector<CoveredBranch> Branches;    ///< Each is on one of Lines.
  std::vector<CoveredDecision> Decisions; ///< Each has a condition that counts.

  Coverage totals() const;
  /// Null if the line has no code or is left out.
  const CoveredLine *findLine(std::uint32_t Line) const;
  llvm::ArrayRef<CoveredBranch> branchesOn(std::uint32_t Line) const;
  /// How many arms of the branches on the line were taken.
  Ratio armsOn(std::uint32_t Line) const;
  std::vector<LineRange> missedLines() const;

  /// Leaves out these lines, with the functions that start and the branches
  /// that are on them.
  void dropLines(llvm::function_ref<bool(std::uint32_t Line)> Dropped);
  /// Leaves out only the branches, which takes them out of their decisions too.
  void dropBranches(llvm::function_ref<bool(std::uint32_t Line)> Dropped);
};

struct CoverageReport {
  /// In the model's order. A file with no line left is not among them.
  std::vector<FileCoverage> Files;
  /// The lines with code that comments in the sources left out, in order.
  std::vector<SourceLine> Excluded;
  /// There were lines to measure, but the patch changes none of them.
  bool PatchedAway = false;
  /// What the user should know besides Model::Notes, such as that a source and
  /// its comments could not be read.
  std::vector<Note> Notes;
  /// Those of the notes that stop a gate, since the profile may not be of the
  /// code that is here now.
  std::vector<Note> Doubts;
  /// Says which kind of MC/DC it has. Empty if it has no decisions.
  std::string McdcTitle;
  /// Set if the decisions of some of the code are not known.
  std::optional<Note> UnknownDecisions;

  Coverage totals() const;
  /// Null if this file of the model has no line that counts.
  const FileCoverage *find(std::uint32_t File) const;
};

/// Functions are those that Keep selects. The result has the lines of the files
/// that Keep selects, whichever function they are part of, but those of system
/// headers only if Options or a pattern of Keep asks for them. This reads the
/// sources for their comments, and leaves Options.Patch to narrowToPatch.
CoverageReport measureCoverage(const Model &M, FunctionList Functions,
                               const Filter &Keep,
                               const CoverageOptions &Options);

/// The totals of that report but for MC/DC, in memory that does not grow with
/// the program.
Coverage measureTotals(const Model &M, FunctionList Functions,
                       const Filter &Keep, const CoverageOptions &Options);

} // namespace profcc

#endif
