// `profread record`: waits for time to pass or for a command to end, and writes
// what was counted meanwhile.

#ifndef PROFCC_READER_CLI_RECORDING_H
#define PROFCC_READER_CLI_RECORDING_H

#include "reader/cli/Request.h"

namespace profcc {

/// An interrupt ends the current window early, and that is still written. So is
/// the window of a command that fails, after which this fails too.
llvm::Error runRecord(const Request &R, llvm::StringRef ProfilePath);

} // namespace profcc

#endif
