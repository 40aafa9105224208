// profread: reports what programs built with profcc have counted.

#include "reader/cli/CommandLine.h"
#include "reader/cli/Run.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstdlib>
#include <new>

using namespace llvm;
using namespace profcc;

namespace {

enum ExitStatus { Success = 0, Failure = 1, WrongUsage = 2 };

constexpr std::size_t OutputBufferSize = 1 << 16;

Error carryOut(const Request &R) {
  if (R.Help)
    outs() << helpFor(R.Action);
  else if (R.Version)
    outs() << "profread " PROFCC_VERSION "\n";
  else
    return run(R);
  return Error::success();
}

/// A reader that has seen enough, as `head` does, is no failure.
Error finishOutput() {
  outs().flush();
  std::error_code Cause = outs().error();
  outs().clear_error();
  if (!Cause || Cause == std::errc::broken_pipe)
    return Error::success();
  return createStringError("standard output: " + Cause.message());
}

/// Nothing in here may allocate.
[[noreturn]] void onOutOfMemory() {
  errs() << "profread: error: out of memory\n";
  sys::RunInterruptHandlers(); // Removes partial output.
  std::_Exit(Failure);
}

ExitStatus report(Error Result, ExitStatus IfFailed) {
  if (!Result)
    return Success;
  handleAllErrors(std::move(Result), [](const ErrorInfoBase &Each) {
    diagnose("error", Each.message());
  });
  return IfFailed;
}

} // namespace

int main(int Count, char **Arguments) {
  // A handler, unlike an ignored signal, is not inherited by a command.
  if (std::signal(SIGPIPE, [](int) {}) == SIG_IGN)
    std::signal(SIGPIPE, SIG_IGN);
  std::set_new_handler(onOutOfMemory);
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { onOutOfMemory(); });
  outs().SetBufferSize(OutputBufferSize);

  Expected<Request> R = parseCommandLine({Arguments + 1, Arguments + Count});
  if (!R)
    return report(R.takeError(), WrongUsage);
  Error Result = carryOut(*R);
  return report(joinErrors(std::move(Result), finishOutput()), Failure);
}
