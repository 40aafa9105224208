// Decides whether coverage passes --fail-under and its kin.

#ifndef PROFCC_READER_VIEWS_COVERAGEGATE_H
#define PROFCC_READER_VIEWS_COVERAGEGATE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <optional>

namespace profcc {

struct CoverageReport;

/// The least coverage that passes, in percent.
struct CoverageGoals {
  std::optional<double> Lines;
  std::optional<double> Functions;
  std::optional<double> Branches;
  std::optional<double> Conditions; ///< MC/DC.
  /// The kinds of doubt that do not stop the gate.
  std::vector<std::string> Despite;

  bool any() const { return Lines || Functions || Branches || Conditions; }
};

/// The kinds of CoverageReport::Doubts, which are what --despite takes.
llvm::ArrayRef<llvm::StringRef> doubtKinds();

/// Returns an error for each goal that is missed, and for each doubt that the
/// report is of the code that is here now.
llvm::Error checkGoals(const CoverageReport &Report,
                       const CoverageGoals &Goals);

} // namespace profcc

#endif
