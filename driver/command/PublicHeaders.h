// Lets code include <profcc.h> and its kin with no option.

#ifndef PROFCC_DRIVER_COMMAND_PUBLICHEADERS_H
#define PROFCC_DRIVER_COMMAND_PUBLICHEADERS_H

namespace clang {
class CompilerInstance;
} // namespace clang

namespace profcc {

/// Their folder is searched last. It is not among those that -v lists, which
/// build systems take for the system's own.
void offerPublicHeaders(clang::CompilerInstance &Clang);

} // namespace profcc

#endif
