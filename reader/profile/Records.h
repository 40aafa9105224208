// Checks the records of one file against each other, and gathers them by build.

#ifndef PROFCC_READER_PROFILE_RECORDS_H
#define PROFCC_READER_PROFILE_RECORDS_H

#include "reader/profile/Contents.h"
#include "reader/profile/InputFile.h"

namespace profcc {

/// Known is what other files held, which may spare some work. IsOver says that
/// no process counts in the file any more.
llvm::Expected<Contents> readRecords(InputFile &File, llvm::StringRef Path,
                                     Detail Level, const BuildSet &Skipped,
                                     const Contents &Known, bool IsOver);

} // namespace profcc

#endif
