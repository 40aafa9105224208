// Stacks of calls, each with an amount, held as one tree of frames.
//
// The stacks `main;parse;scan` and `main;parse;fail` share their first two
// frames. A frame stands for the stack that ends in it, and its own amount is
// what was spent with just that stack. Sampling fills such a tree, and without
// samples the call graph gives one of lower bounds (BoundedStacks.h).

#ifndef PROFCC_READER_CALLS_STACKTREE_H
#define PROFCC_READER_CALLS_STACKTREE_H

#include "reader/model/Model.h"

#include "llvm/ADT/DenseMap.h"

namespace profcc {

/// What runs in a frame.
struct Callee {
  FunctionId Code = NoFunction; ///< None for code that is not counted.
  /// A linkage name, or words in brackets such as "[kernel]". The tree does not
  /// own it.
  llvm::StringRef Name;
  SourceLine Site;      ///< Of the call in the frame above; line 0 if unknown.
  bool Inlined = false; ///< Its code lies in that of the frame above.
};

using FrameId = std::uint32_t;

class StackTree {
public:
  /// The empty stack, which is the parent of the outermost frames.
  static constexpr FrameId Top = 0;

  struct Frame {
    FrameId Parent = Top;
    Callee Called;
    std::uint64_t Own = 0;
  };

  /// Finds or adds the frame of Called under Parent. A function may be on a
  /// stack more than once.
  FrameId enter(FrameId Parent, const Callee &Called);
  void add(FrameId To, std::uint64_t Amount);

  /// By FrameId. Each frame comes after its parent.
  llvm::ArrayRef<Frame> frames() const { return Frames; }
  /// By FrameId: the own amounts of the frame and of all those under it.
  std::vector<std::uint64_t> inclusiveAmounts() const;

private:
  using Key = std::tuple<FrameId, FunctionId, llvm::StringRef, std::uint32_t,
                         std::uint32_t, unsigned>;

  std::vector<Frame> Frames{Frame()};
  llvm::DenseMap<Key, FrameId> Known;
};

} // namespace profcc

#endif
