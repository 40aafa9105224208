// Reads the command line, and explains it.

#ifndef PROFCC_READER_CLI_COMMANDLINE_H
#define PROFCC_READER_CLI_COMMANDLINE_H

#include "reader/cli/Request.h"

namespace profcc {

/// Arguments lacks the name of the program. Every error is one of usage.
llvm::Expected<Request>
parseCommandLine(const std::vector<std::string> &Arguments);

/// The help of the report also lists the commands.
std::string helpFor(Command Action);

} // namespace profcc

#endif
