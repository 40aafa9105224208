// Sampled stacks and the time that was spent in each, as a profile stores them.
// Frames are names and lines, not addresses, so they need no binary to be read.

#ifndef PROFCC_FORMAT_SAMPLES_SAMPLES_H
#define PROFCC_FORMAT_SAMPLES_SAMPLES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace profcc {

/// The name of a frame that stands for one or more callers that are not known.
constexpr llvm::StringLiteral UnknownCallers = "[unknown callers]";

/// A function on a stack, and the line that it was running or calling from.
struct SampledFrame {
  std::string Function; ///< A linkage name, or empty if there is no symbol.
  /// A source file or, for code without line tables, the name of its image,
  /// such as "libc.so.6".
  std::string File;
  std::uint32_t Line = 0;
  std::uint64_t Build = 0; ///< The key of its image, or 0 if that is uncounted.
  bool IsInlined = false;  ///< Into the frame that calls it.
  bool HasLineTable = false;

  auto operator<=>(const SampledFrame &) const = default;
};

/// Times are in nanoseconds.
struct SampledTime {
  std::uint64_t User = 0;
  std::uint64_t Kernel = 0;
  std::uint64_t Blocked = 0;
  std::uint64_t CpuSamples = 0; ///< Those that User and Kernel come from.
  std::uint64_t BlockedSamples = 0;

  void add(const SampledTime &More);
  bool operator==(const SampledTime &) const = default;
};

/// A tree with a node for each stack and each start of one.
class Samples {
public:
  using FrameId = std::uint32_t;
  using NodeId = std::uint32_t;
  static constexpr NodeId NoParent = UINT32_MAX;
  static constexpr std::uint32_t MaxDepth = 8192;

  struct Node {
    NodeId Parent;
    FrameId Frame;
    SampledTime Time; ///< Of the samples whose innermost frame this is.
  };

  FrameId addFrame(const SampledFrame &Frame);
  /// Stack begins with the outermost frame.
  void addStack(llvm::ArrayRef<FrameId> Stack, const SampledTime &Time);

  /// Sums saturate.
  void add(const Samples &More);
  /// Returns false if some time would have fallen below zero, and is now zero.
  bool subtract(const Samples &Earlier);

  /// Whether no stack has any time.
  bool empty() const;
  llvm::ArrayRef<SampledFrame> frames() const { return Frames; }
  /// Parents come before their children.
  llvm::ArrayRef<Node> nodes() const { return Nodes; }

  /// Equal times give equal bytes, in whatever order they were added.
  /// docs/format-samples.md has the encoding.
  std::vector<std::uint8_t> encode() const;
  static llvm::Expected<Samples> decode(llvm::ArrayRef<std::uint8_t> Bytes);

private:
  NodeId childOf(NodeId Parent, FrameId Frame);
  /// For each node of Other, the node here that has the same stack.
  std::vector<NodeId> addStacksOf(const Samples &Other);

  std::vector<SampledFrame> Frames;
  std::vector<Node> Nodes;
  std::map<SampledFrame, FrameId> FrameIds;
  llvm::DenseMap<std::pair<NodeId, FrameId>, NodeId> Children;
};

} // namespace profcc

#endif
