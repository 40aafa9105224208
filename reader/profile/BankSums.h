// Sums the banks and reads the flags that a build's ledgers list.

#ifndef PROFCC_READER_PROFILE_BANKSUMS_H
#define PROFCC_READER_PROFILE_BANKSUMS_H

#include "reader/profile/Contents.h"
#include "reader/profile/InputFile.h"

namespace profcc {

struct FoundLedger {
  Located Where;
  layout::LedgerRecord Record;
};

/// Sets the tallies, counts and flags of a build whose modules have been read,
/// and finds out how many of its processes are running.
llvm::Error readBanks(InputFile &File, llvm::ArrayRef<FoundLedger> Ledgers,
                      StoredBuild &Build, bool IsOver);

} // namespace profcc

#endif
