// Decodes the bodies of functions: their blocks, edges, lines, branches and
// loops. A body only spells out what the model stands for already, so a model
// that is const can be given bodies.

#ifndef PROFCC_READER_LOAD_BODIES_H
#define PROFCC_READER_LOAD_BODIES_H

#include "reader/model/Model.h"

namespace profcc {

/// Gives bodies to those of the functions that have none. They stay.
void loadBodies(const Model &M, FunctionList Functions);
void loadAllBodies(const Model &M);

enum class BodyParts {
  /// The counts of lines, and what findBranches needs. There are no amounts.
  Coverage,
  All
};

/// Visits each file in which one of the functions has code, with those that do.
/// Their bodies last only for the visit, so a large program needs little
/// memory. Visits come in any order, and from several threads at once.
void forEachFile(
    const Model &M, FunctionList Functions, BodyParts Parts,
    llvm::function_ref<void(std::uint32_t File, FunctionList)> Visit);

} // namespace profcc

#endif
