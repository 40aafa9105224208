// The choices that the source makes, without those that the compiler adds for
// exceptions, cleanups and coroutines.

#ifndef PROFCC_READER_MODEL_BRANCHES_H
#define PROFCC_READER_MODEL_BRANCHES_H

#include "reader/model/Model.h"

namespace profcc {

/// In the order of the source, or of their blocks if F's origin is unknown.
std::vector<Branch> findBranches(const Function &F);

/// Those of findBranches that are read off F's graphs, and not its syntax tree.
/// Their true and false are the compiler's.
std::vector<Branch> findGraphBranches(const Function &F);

/// Adds each of More to the branch of Sum at the same position, arm by arm, or
/// else appends it. Kind says whether the counts are flags.
void addBranches(std::vector<Branch> &Sum, llvm::ArrayRef<Branch> More,
                 Qualifiers Kind);

/// Visits each branch that a syntax tree gave any of the functions, once,
/// summed over them and in order of position. One in a default argument belongs
/// to all the callers, and one under an OpenMP directive to a generated
/// function.
void sumSourceBranches(FunctionList Functions,
                       llvm::function_ref<void(const Branch &)> Visit);

/// "true", "false", "case 1, 2", "default", or "to" and the target's name.
std::string armLabel(const Function &F, const Edge &Way);

} // namespace profcc

#endif
