// Decides which functions are counted.

#ifndef PROFCC_DRIVER_COMMAND_SELECTION_H
#define PROFCC_DRIVER_COMMAND_SELECTION_H

#include "driver/command/Arguments.h"
#include "driver/command/ProfileList.h"

namespace profcc {

using Selector = decltype(Options::Select);

/// A function is counted if --prof-include, --prof-exclude and the List of
/// -fprofile-list, which may be null, all allow it. The result is empty if none
/// was given.
llvm::Expected<Selector> makeSelector(const Settings &Wanted, SharedList List);

} // namespace profcc

#endif
