// The calls that sampled stacks show, which include those that the counts do
// not: through pointers, within libraries, and back out of them.

#ifndef PROFCC_READER_CALLS_STACKEDGES_H
#define PROFCC_READER_CALLS_STACKEDGES_H

#include "reader/calls/StackTree.h"

namespace profcc {

/// All the calls of one callee from one line.
struct StackEdge {
  Callee Caller; ///< Only its Code and Name are set.
  Callee Called;
  /// A call of a function that is running already gets nothing.
  std::uint64_t Amount = 0;
};

/// In the order of their callers.
std::vector<StackEdge> edgesOf(const StackTree &Stacks);

} // namespace profcc

#endif
