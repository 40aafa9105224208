// Reads the files of -fprofile-list.

#ifndef PROFCC_DRIVER_COMMAND_PROFILELIST_H
#define PROFCC_DRIVER_COMMAND_PROFILELIST_H

#include "llvm/Support/Error.h"

#include <memory>

namespace clang {
class CompilerInstance;
class ProfileList;
} // namespace clang

namespace profcc {

using SharedList = std::shared_ptr<const clang::ProfileList>;

/// Null if there is none. Call it before the instance starts its action.
llvm::Expected<SharedList> readProfileList(clang::CompilerInstance &Clang);

} // namespace profcc

#endif
