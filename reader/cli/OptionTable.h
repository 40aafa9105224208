// The options of profread: which commands take each, and what it sets.

#ifndef PROFCC_READER_CLI_OPTIONTABLE_H
#define PROFCC_READER_CLI_OPTIONTABLE_H

#include "reader/cli/Request.h"

namespace profcc {

struct OptionInfo {
  const char *Name;
  char Letter;       ///< The short form, or 0.
  const char *Value; ///< What help calls its value, or null if it takes none.
  std::vector<Command> Commands;
  const char *Help;
  /// Request::Action is set already. An error says what a value should be.
  llvm::Error (*Apply)(Request &, llvm::StringRef Value);
};

/// In the order of the help.
llvm::ArrayRef<OptionInfo> allOptions();

/// What --sort takes in this command, as in "work, entries or name".
std::string listSortKeys(Command Action);

} // namespace profcc

#endif
