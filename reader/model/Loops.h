// The loops of a function: its loop statements, and the cycles in its graph
// that are made of gotos.

#ifndef PROFCC_READER_MODEL_LOOPS_H
#define PROFCC_READER_MODEL_LOOPS_H

#include "reader/model/Model.h"

namespace profcc {

/// In a RanOnly function, each count says only whether it is above zero.
/// Its amounts are those of its blocks and inner loops.
struct Loop : Amounts {
  /// The block that each iteration starts from; NoBlock in an unused function.
  std::uint32_t Header = 0;
  SourceLine Where;
  std::uint32_t Column = 0;  ///< Of its keyword, or 0 if it is no statement.
  std::uint32_t Ordinal = 0; ///< See SourcePosition.
  unsigned Depth = 1;        ///< 1 for an outermost loop.
  bool Irreducible = false;  ///< It can be entered at more than one block.
  std::uint64_t Entries = 0; ///< How often it was reached from outside.
  /// How often its body began: ten for `for (i = 0; i < 10; ++i)`, whose test
  /// runs eleven times.
  std::uint64_t Iterations = 0;

  /// Equal in all instances of a template, and unlike that of any other loop
  /// statement.
  SourcePosition position() const { return {Where, Column, Ordinal}; }
};

/// The statements in the order of the source, then the others by their headers.
std::vector<Loop> findLoops(const Function &F);

} // namespace profcc

#endif
