// Fills a tree of frames from the samples of a model.

#ifndef PROFCC_READER_CALLS_STACKSOFSAMPLES_H
#define PROFCC_READER_CALLS_STACKSOFSAMPLES_H

#include "reader/calls/StackTree.h"

#include <optional>

namespace profcc {

/// The frame of time in the kernel, under the code that entered it.
constexpr llvm::StringLiteral KernelFrame = "[kernel]";

/// With a measure that is sampled, each stack has its own amount. With one that
/// is counted, each function's exact amount is shared among its stacks as its
/// time is. Nothing if the samples are too few for that, or not of all the
/// runs.
std::optional<StackTree> sampledStacks(const Model &M, Measure By);

/// Enters each of the model's sampled frames, and returns their ids.
std::vector<FrameId> enterSampledFrames(const Model &M, StackTree &Tree);

} // namespace profcc

#endif
