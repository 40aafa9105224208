// `profread run`, and the running of a command beside a sampler.

#ifndef PROFCC_READER_CLI_SAMPLEDRUN_H
#define PROFCC_READER_CLI_SAMPLEDRUN_H

#include "reader/cli/Request.h"
#include "reader/sampler/Sampler.h"

namespace profcc {

/// Starts a command with the signals, limits and descriptors that this process
/// was given. From then on, the signals that are meant to end or steer it wait
/// for sampleToEnd. Call this while there is only one thread and no sampler.
/// The error, if it cannot be started, is that of execvp.
llvm::ErrorOr<pid_t> startCommand(std::vector<std::string> Command);

/// Passes signals on to the command, and returns its status as waitpid does.
int sampleToEnd(Sampler &Watching, pid_t Command);

/// Ends this process as the command ended.
[[noreturn]] void runSampled(const Request &R);

} // namespace profcc

#endif
