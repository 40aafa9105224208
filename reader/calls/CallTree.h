// The call graph unfolded into stacks, for the tree and for flame graphs.
//
// Unfolded in full, a graph can have exponentially many stacks. So
// where one function's calls of another come to less than a ten-thousandth of
// the whole on some stack, they are moved to the caller's heaviest stack. The
// sums for each function, and for each pair of caller and callee, stay true.

#ifndef PROFCC_READER_CALLS_CALLTREE_H
#define PROFCC_READER_CALLS_CALLTREE_H

#include "reader/calls/InclusiveCost.h"

namespace profcc {

/// The cost of a function or a line without the price of its library calls,
/// which stacks show as frames of their own.
template <typename Code>
std::uint64_t bodyCostOf(const Code &Part, Measure By) {
  return By == Measure::Cost ? Part.Instructions : Part.Work;
}

/// A function on top of one particular stack.
struct Frame {
  const Function *Code = nullptr; ///< None for a library call with a price.
  llvm::StringRef Name;           ///< The linkage name.
  std::uint32_t Depth = 0; ///< The number of frames that it is called under.
  std::uint64_t Own = 0;
  std::uint64_t Inclusive = 0;

  /// The same for all the frames of one function.
  using Key = std::pair<const Function *, llvm::StringRef>;
  Key key() const { return {Code, Name}; }
};

/// Each frame is followed by those that it calls, the heaviest first. Frames
/// that cost nothing are left out, and recursion is drawn as one frame.
using CallTree = std::vector<Frame>;

/// The tree starts at Roots or, if there are none, at every function that is
/// entered from outside. A function that is not among Shown has no frame: its
/// cost goes to the nearest caller that has one.
CallTree buildCallTree(const Model &M, const InclusiveCost &Costs,
                       FunctionList Shown, FunctionList Roots = {});

/// Calls Visit for each frame, with the stack that ends in it.
void forEachStack(const CallTree &Tree,
                  llvm::function_ref<void(llvm::ArrayRef<Frame>)> Visit);

} // namespace profcc

#endif
