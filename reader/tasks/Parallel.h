// Spreads work over the processors.

#ifndef PROFCC_READER_TASKS_PARALLEL_H
#define PROFCC_READER_TASKS_PARALLEL_H

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <cstddef>

namespace profcc {

/// Calls Task with each number below Count. The tasks start in that order.
void inParallel(std::size_t Count, llvm::function_ref<void(std::size_t)> Task);

/// The same for very many small tasks, which start in runs.
template <typename Small> void inParallelRuns(std::size_t Count, Small Task) {
  constexpr std::size_t Run = 4096;
  inParallel((Count + Run - 1) / Run, [&](std::size_t Nth) {
    for (std::size_t Index = Nth * Run;
         Index < std::min(Count, Nth * Run + Run); ++Index)
      Task(Index);
  });
}

/// Each task returns a last step. Those run one at a time and in order, so they
/// can add to one result, which does not depend on the number of processors.
void inParallelThenInOrder(
    std::size_t Count,
    llvm::function_ref<llvm::unique_function<void()>(std::size_t)> Task);

} // namespace profcc

#endif
