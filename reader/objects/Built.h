// --built: a profile describes only what was linked into a program that ran.
// The rest of a build is described in its object files.

#ifndef PROFCC_READER_OBJECTS_BUILT_H
#define PROFCC_READER_OBJECTS_BUILT_H

#include "reader/profile/Profile.h"

namespace profcc {

/// Adds, with counters of zero, each module that the profile lacks. A path is
/// an object file, an archive, a program, a library, or a folder that is
/// searched for those. One that holds no code from profcc is an error.
llvm::Error addBuiltCode(Profile &Counts, llvm::ArrayRef<std::string> Paths);

} // namespace profcc

#endif
