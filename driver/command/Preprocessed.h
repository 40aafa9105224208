// What profcc adds to preprocessed text, for the tools that stand between a
// build and its compiler.
//
// A compiler cache takes that text to be the whole input, and a distributed
// build compiles it on another machine. But a counted object also depends on
// the folder of the build, on the exact text of each source, comments included,
// and on the profiles of --prof-use and --prof-guide. So these are written into
// the text, as line markers, which all that reads such text skips:
//
//   # 1 "<profcc folder 2F737263>"
//   # 1 "<profcc digest 0CC175B9C0F1B6A831C399E269772661 2F7372632F612E63>"
//
// Paths are in hexadecimal: these are "/src" and "/src/a.c".

#ifndef PROFCC_DRIVER_COMMAND_PREPROCESSED_H
#define PROFCC_DRIVER_COMMAND_PREPROCESSED_H

#include "instrument/ir/Options.h"

#include "llvm/Support/Error.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace profcc {

/// Whether the job prints preprocessed text that may be hashed or compiled in
/// place of its source. Without line markers (-P) that is so only for the
/// command of a compiler cache, `-x LANGUAGE -E -P SOURCE` to standard output.
bool printsStandInForSource(clang::CompilerInstance &Clang, bool NamesLanguage);

/// Runs such a job, and returns whether it succeeded.
llvm::Expected<bool> preprocess(clang::CompilerInstance &Clang,
                                llvm::ArrayRef<std::string> Profiles);

/// If the job compiles such text, makes it name its sources as the machine that
/// preprocessed them would, and gives the passes their digests.
void adoptOrigin(clang::CompilerInstance &Clang, Options &Passes);

} // namespace profcc

#endif
