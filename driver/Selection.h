// Decides which functions are counted.

#ifndef PROFCC_DRIVER_SELECTION_H
#define PROFCC_DRIVER_SELECTION_H

#include "driver/CommandLine.h"

#include <memory>

namespace clang {
class ProfileList;
} // namespace clang

namespace profcc {

using Selector = decltype(Options::Select);

/// A function is counted if --prof-include, --prof-exclude and the List of
/// -fprofile-list, which may be null, all allow it. The result is empty if none
/// was given.
llvm::Expected<Selector>
makeSelector(const Settings &Wanted,
             std::shared_ptr<const clang::ProfileList> List);

} // namespace profcc

#endif
