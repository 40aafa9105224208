// The passes that give a model's functions their counts. Load.cpp runs them in
// this order, and again for each further reading.

#ifndef PROFCC_READER_LOAD_PASSES_H
#define PROFCC_READER_LOAD_PASSES_H

#include "reader/load/Structure.h"

namespace profcc {

/// Sets entries and work, and clears all else that depends on counts. Returns
/// the doubts about each function.
std::vector<std::uint8_t> sumCopies(Model &M);

/// Lists each function's calls, with their targets.
void resolveCalls(Model &M);

/// Sets Function::Forwards.
void findForwarders(Model &M);

/// Sets instructions, cost and uncounted calls, if the profile has them.
void addCosts(Model &M);

/// Sets Model::Sampled and the times of functions, if the profile has samples.
void addSampledTime(Model &M);

/// Sets LowerBound and Approximate, and adds a note for each cause.
void qualifyInexactCounts(Model &M, llvm::ArrayRef<std::uint8_t> Doubts);

/// For a pass that adds a measure. The function gets the amounts at once, and
/// its lines, blocks and loops get their shares when its body is loaded.
inline void addToLine(Model &M, FunctionId Id, SourceLine Where,
                      const Amounts &More) {
  addAmounts(M.Functions[Id], More);
  M.Source->LineAmounts[Id].push_back({Where, More});
}

} // namespace profcc

#endif
