// Finds what a user named, and suggests near names when there is none.

#ifndef PROFCC_READER_VIEWS_LOOKUP_H
#define PROFCC_READER_VIEWS_LOOKUP_H

#include "reader/model/Model.h"

namespace profcc {

/// The functions that Pattern matches, as Filter::Functions does.
std::vector<const Function *> findFunctions(const Model &M,
                                            llvm::StringRef Pattern);

/// The files that Pattern matches, as Filter::Files does.
std::vector<std::uint32_t> findFiles(const Model &M, llvm::StringRef Pattern);

/// "; did you mean ...?", or nothing if no candidate is near.
std::string suggest(llvm::StringRef Typed, std::vector<std::string> Candidates);

enum class Sought { Function, File, FunctionOrFile };

/// The error for a pattern that matches nothing in the model.
llvm::Error noMatch(const Model &M, Sought Kind, llvm::StringRef Pattern);

} // namespace profcc

#endif
