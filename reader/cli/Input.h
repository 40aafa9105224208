// Turns the paths on the command line into a model and a choice of functions.

#ifndef PROFCC_READER_CLI_INPUT_H
#define PROFCC_READER_CLI_INPUT_H

#include "reader/cli/Request.h"
#include "reader/objects/Bitcode.h"
#include "reader/profile/DividedProfile.h"

namespace profcc {

struct Input {
  Model M;
  /// Those that belong to the PROGRAM and pass the filters.
  std::vector<const Function *> Functions;
  std::unique_ptr<Bitcode> Code; ///< If the PROGRAM is bitcode.
  /// If labels or ranks were chosen, or pages are to show the labels.
  std::unique_ptr<DividedProfile> Divided;
  ShareOwners Labels; ///< Those of Divided whose counts M has.
};

/// Makes M the model of these counts, as the request wants it. If M is that of
/// an earlier reading, only what has changed is read.
llvm::Error solve(Model &M, Profile Counts, const Request &R);

/// R.Paths holds profiles, llvmprof.out by default, and at most one PROGRAM.
/// Loaded is empty, or holds an earlier reading.
llvm::Error loadInput(const Request &R, Input &Loaded);

/// Path must be a profile, even if it looks like a PROGRAM. Its functions have
/// bodies.
llvm::Expected<Input> loadProfile(const std::string &Path, const Request &R);

/// Fails if a pattern of the filter matches nothing in any of the models, since
/// that is a typing error more often than not. One that would exclude files is
/// only warned of, as there may be nothing to exclude in this build.
llvm::Error checkPatterns(const Filter &Keep,
                          llvm::ArrayRef<const Model *> Models);

} // namespace profcc

#endif
