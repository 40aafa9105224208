// `profread export --format=markdown`: coverage for the page of a CI job, or
// for a comment on a pull request.

#ifndef PROFCC_READER_VIEWS_COVERAGEMARKDOWN_H
#define PROFCC_READER_VIEWS_COVERAGEMARKDOWN_H

#include "reader/coverage/CoverageReport.h"
#include "reader/views/View.h"

namespace profcc {

/// In the dialect with tables that GitHub and GitLab show.
void writeMarkdown(llvm::raw_ostream &OS, const View &V,
                   const CoverageReport &Report);

} // namespace profcc

#endif
