// The stacks as the tree, flame graphs and exports show them: filtered, without
// the lines of calls, and with the heaviest first.

#ifndef PROFCC_READER_CALLS_CALLTREE_H
#define PROFCC_READER_CALLS_CALLTREE_H

#include "reader/calls/InclusiveCost.h"

namespace profcc {

/// A function on top of one particular stack.
struct Frame {
  const Function *Code = nullptr; ///< None for code that is not counted.
  llvm::StringRef Name;           ///< As in Callee.
  std::uint32_t Depth = 0; ///< The number of frames that it is called under.
  std::uint64_t Own = 0;
  /// Least is the sum of its own cost and that of the frames under it.
  CostRange Inclusive{};

  /// The same for all the frames of one function.
  using Key = std::pair<const Function *, llvm::StringRef>;
  Key key() const { return {Code, Name}; }
  /// Whether it is no function at all, as UnknownCallers is.
  bool isPlaceholder() const { return !Code && Name.starts_with("["); }
};

/// Each frame is followed by those that it calls, the heaviest first. Frames
/// that are not known to cost anything are left out.
using CallTree = std::vector<Frame>;

/// The tree starts at Roots or, if there are none, at the outermost frames. A
/// function that is not among Shown has no frame: its cost goes to the nearest
/// caller that has one. Both lists are in the model's order.
CallTree buildCallTree(const Model &M, const InclusiveCost &Costs,
                       FunctionList Shown, FunctionList Roots = {});

/// Calls Visit for each frame, with the stack that ends in it.
void forEachStack(const CallTree &Tree,
                  llvm::function_ref<void(llvm::ArrayRef<Frame>)> Visit);

} // namespace profcc

#endif
