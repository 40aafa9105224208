// Resets a profile under running programs.
//
// Only its owner may write to a bank: the owner's adds are not atomic, so one
// of them could undo a store of zero. A reset therefore leaves the banks alone.
// It stores a copy of their present sums in the file, the *baseline*, and every
// reader subtracts that. Programs know nothing of it.
//
// Like any other record, a baseline is first written and then made reachable by
// storing one word. A reset that is killed has happened wholly or not at all.

#ifndef PROFCC_READER_PROFILE_BASELINE_H
#define PROFCC_READER_PROFILE_BASELINE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <vector>

namespace profcc {

class InputFile;

/// Makes the profile read as if nothing had been counted so far. An error names
/// the file.
llvm::Error resetProfile(llvm::StringRef Path);

/// The encoded baseline, or nothing if the file was never reset.
llvm::Expected<std::vector<std::uint8_t>> readBaseline(InputFile &File);

} // namespace profcc

#endif
