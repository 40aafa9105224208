// Separates profcc's own options from clang's.

#ifndef PROFCC_DRIVER_COMMAND_ARGUMENTS_H
#define PROFCC_DRIVER_COMMAND_ARGUMENTS_H

#include "driver/command/OtherCoverage.h"
#include "instrument/ir/Options.h"

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace profcc {

/// What the --prof- options ask for. An empty path was not given.
struct Settings {
  Placement Where = Placement::Optimal;
  CounterKind Kind = CounterKind::Count;
  AddressingKind Addressing = AddressingKind::Automatic;
  std::vector<std::string> Include;
  std::vector<std::string> Exclude;
  std::string Output;
  std::string Guide;
  std::string Use;
  bool Detail = false;
  bool SaveBitcode = false;
  bool KeepCoverage = false;
  OtherCoverage TakenOver;
  bool LineTables = true; ///< For the sampler. -g0 turns them off.
  bool Run = false;
  bool PrintRuntime = false;
  bool Help = false;

  bool addsCounters() const { return Use.empty() || !Guide.empty(); }
};

struct CommandLine {
  Settings Own;
  /// The program's name and all that is clang's, with response files expanded.
  std::vector<std::string> Clang;
  /// What follows `--` with --prof-run.
  std::vector<std::string> RunArguments;
  bool AsksVersion = false;
};

llvm::Expected<CommandLine>
parseCommandLine(llvm::ArrayRef<const char *> Arguments);

/// The text of --prof-help.
std::string describeOptions();

} // namespace profcc

#endif
