// Carries out a request.

#ifndef PROFCC_READER_CLI_RUN_H
#define PROFCC_READER_CLI_RUN_H

#include "reader/cli/Request.h"

namespace profcc {

/// An error is unusable input or a failed threshold. It may hold several.
llvm::Error run(const Request &R);

} // namespace profcc

#endif
