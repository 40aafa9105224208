// What sampled time and exact counts say together.

#ifndef PROFCC_READER_MODEL_TIMEFINDINGS_H
#define PROFCC_READER_MODEL_TIMEFINDINGS_H

#include "reader/model/Model.h"

namespace profcc {

/// What one line spent in one uncounted function, or in the kernel.
struct OutsideTime {
  const Function *Caller = nullptr; ///< Null for stacks without counted code.
  SourceLine Where;
  /// A linkage name, or empty if the line itself entered the kernel, as a page
  /// fault does.
  llvm::StringRef Callee;
  std::uint64_t Calls = 0; ///< 0 if they are not known.
  SampledTime Time;
};

/// Those of the given functions, and of no function if that is all of them.
std::vector<OutsideTime> findOutsideTime(const Model &M,
                                         FunctionList Functions);

/// A line whose instructions are far slower than the program's usual ones, as
/// those that miss the cache or divide are.
struct SlowLine {
  const Function *Owner;
  const FunctionLine *Line;
  double NanosecondsPerInstruction;
};

/// The functions that may have one, and so need their bodies.
std::vector<const Function *> mayHaveSlowLines(const Model &M,
                                               FunctionList Functions);
std::vector<SlowLine> findSlowLines(const Model &M, FunctionList Functions);

/// What an output that shows time must say of it.
std::vector<Note> notesOnTime(const Model &M);

} // namespace profcc

#endif
