// `profread labels`: which labelled runs reached some code, and which labels
// --label chooses.

#ifndef PROFCC_READER_VIEWS_LABELSVIEW_H
#define PROFCC_READER_VIEWS_LABELSVIEW_H

#include "reader/labels/CompiledFiles.h"
#include "reader/labels/TestFilters.h"
#include "reader/views/View.h"

namespace profcc {

/// The labels or the ranks that match a pattern, or all if there is none. Fails
/// if a pattern matches nothing.
llvm::Expected<ShareOwners> chooseOwners(const DividedProfile &Counts,
                                         layout::ShareKind Kind,
                                         llvm::ArrayRef<std::string> Patterns);

struct LabelQuestion {
  llvm::StringRef Place; ///< FILE or FILE:LINE, or empty.
  ShareOwners Chosen;    ///< The answer speaks only of these.
  std::optional<TestRunner> FilterFor;
};

/// With Options.Coverage.Patch, shows the labels that the patch may affect.
llvm::Error showLabels(const CompiledFiles &Code, const LabelQuestion &Asked,
                       const ViewOptions &Options, const Terminal &Out);

} // namespace profcc

#endif
