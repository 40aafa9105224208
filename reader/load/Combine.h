// Makes one function of those that differ only in how they were compiled.
//
// Clang gives a function other blocks at -O0 than at -O2, so the two cannot be
// summed block by block. But their lines, branches and loops are the source's,
// and add up.

#ifndef PROFCC_READER_LOAD_COMBINE_H
#define PROFCC_READER_LOAD_COMBINE_H

#include "reader/model/Model.h"

namespace profcc {

/// Combines the model's functions of equal name and position. Also adds those
/// of Unused that have code in no module. Returns the new id for each old one.
/// The calls must have their targets, and costs must not be shared out yet.
std::vector<FunctionId> combineFunctions(Model &M,
                                         std::vector<Function> Unused);

/// Makes each count of F 0 or 1, and its work 0, as Function::RanOnly promises.
void keepOnlyWhetherRan(Function &F);

} // namespace profcc

#endif
