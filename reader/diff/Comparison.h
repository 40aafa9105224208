// What changed between two profiles, which may be of different builds.
//
// Functions are paired by name and file, and those left over by name alone
// where that is not ambiguous, so the builds may come from different folders.
// Two that are still left over are one renamed function if they alone in their
// file have that number of entries, and either that shape and work or that
// line.

#ifndef PROFCC_READER_DIFF_COMPARISON_H
#define PROFCC_READER_DIFF_COMPARISON_H

#include "reader/model/Measure.h"
#include "reader/model/Model.h"
#include "reader/model/Qualifiers.h"

namespace profcc {

/// A function or a line in both profiles. A side where it is missing counts 0.
struct Change {
  struct Side : Amounts {
    bool Present = false;
    std::uint64_t Count = 0; ///< Entries, for a function.
    Qualifiers Qualified;
    const Function *Code = nullptr; ///< Null for a line and for the total.
  };

  Side Old;
  Side New;
  llvm::StringRef Name; ///< The linkage name of the function.
  llvm::StringRef File; ///< In the new build, if it is present there.
  std::uint32_t Line = 0;
  std::uint32_t OldLine = 0;

  bool renamed() const {
    return Old.Code && New.Code && Old.Code->Name != New.Code->Name;
  }
  /// Whether either side has only a flag, so that counts cannot be compared.
  bool ranOnly() const {
    return Old.Qualified.RanOnly || New.Qualified.RanOnly;
  }
};

/// Only what differs. It refers to the strings of both models.
struct Comparison {
  Change Total; ///< The sums over all functions, changed or not.
  std::vector<Change> Functions;
  std::vector<Change> Lines;
};

/// One side of a comparison.
struct ComparedProfile {
  const Model &M;
  FunctionList Functions; ///< Those that the filters let through.
};

/// A function differs if its entries do, or its amount by this measure.
Comparison compare(const ComparedProfile &Old, const ComparedProfile &New,
                   Measure By);

} // namespace profcc

#endif
