// The stacks that were sampled, in the terms of the model.

#ifndef PROFCC_READER_MODEL_SAMPLEDSTACKS_H
#define PROFCC_READER_MODEL_SAMPLEDSTACKS_H

#include "format/description/Description.h"
#include "format/samples/Samples.h"

namespace profcc {

/// A frame, which stands for the stack that ends in it.
struct SampledCall {
  static constexpr std::uint32_t None = UINT32_MAX;

  std::uint32_t Parent = None;
  /// The innermost frame of counted code on its stack, which may be itself.
  std::uint32_t Owner = None;
  std::uint32_t Code = None; ///< A FunctionId, for counted code.
  /// A linkage name, or words in brackets such as "[libz.so.1]".
  llvm::StringRef Name;
  SourceLine Where; ///< Line 0 if that is unknown.
  bool IsInlined = false;
  SampledTime Time; ///< With no frame under it.
};

/// A stack begins with its outermost counted function, if it has one.
struct SampledStacks {
  /// A figure from fewer samples may be off by a third or more.
  static constexpr double FewSamples = 10;

  std::vector<SampledCall> Frames; ///< Parents come before their children.
  SampledTime Total;
  SampledTime Outside; ///< Of the stacks that have no counted function.
  /// The CPU time in counted images that have no line tables.
  std::uint64_t WithoutLines = 0;
  /// The counts are those of the sampled runs alone, so the two can be divided.
  bool CoversAllRuns = false;

  std::uint64_t cpuTime() const { return Total.User + Total.Kernel; }
  bool isFromFewCpuSamples(std::uint64_t Time) const {
    return isFromFew(Time, cpuTime(), Total.CpuSamples);
  }
  bool isFromFewBlockedSamples(std::uint64_t Time) const {
    return isFromFew(Time, Total.Blocked, Total.BlockedSamples);
  }

private:
  static bool isFromFew(double Time, double Whole, double Samples) {
    return Time * Samples < FewSamples * Whole;
  }
};

} // namespace profcc

#endif
