// The commands of profread: their names, operands and help.

#ifndef PROFCC_READER_CLI_COMMANDS_H
#define PROFCC_READER_CLI_COMMANDS_H

#include "reader/cli/Request.h"

namespace profcc {

struct CommandInfo {
  Command Action;
  llvm::StringRef Name; ///< Empty for the report.
  llvm::StringRef Operands;
  llvm::StringRef Summary;
  /// What --sort takes, the default first.
  std::vector<SortKey> SortKeys;
  llvm::StringRef Examples;
};

llvm::ArrayRef<CommandInfo> allCommands();
const CommandInfo &infoOf(Command Action);

/// As it is spelled after --sort. Amount is spelled as a measure instead.
llvm::StringRef nameOf(SortKey Key);

} // namespace profcc

#endif
