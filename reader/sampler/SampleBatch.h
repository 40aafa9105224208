// Samples as they are taken, with addresses for frames. Naming the frames can
// be slow, so it is done for many at once, away from the sampling.

#ifndef PROFCC_READER_SAMPLER_SAMPLEBATCH_H
#define PROFCC_READER_SAMPLER_SAMPLEBATCH_H

#include "reader/profile/StoredSamples.h"
#include "reader/sampler/Unwinder.h"

#include <set>

namespace profcc {

/// By the paths of the profiles that they belong to.
using SamplesByProfile = std::map<std::string, SamplesByThread>;

/// Where a thread's samples are stored: with its counts.
struct SampleHome {
  std::string Profile;
  SampledThreads Threads;
  auto operator<=>(const SampleHome &) const = default;
};

struct FoldedStack {
  std::vector<CodePlace> Places; ///< The outermost first.
  bool LacksCallers = true;
  auto operator<=>(const FoldedStack &) const = default;
};

/// Leaves out the rounds of a recursion that show nothing new, so that stacks
/// of any depth are few and short. Calls from `a`, `b` and `c` in the order
/// `a b a b a b a c` become `a b a c`. Every function stays on the stack, and
/// each frame is still followed by one that it called.
FoldedStack foldRecursion(const UnwoundStack &Stack);

class SampleBatch {
public:
  /// Code has the images that Stack refers to.
  void add(const SampleHome &Home, const FoldedStack &Stack,
           const SampledTime &Time,
           const std::shared_ptr<const AddressSpace> &Code);
  SamplesByProfile nameFrames() const;

private:
  std::map<SampleHome, std::map<FoldedStack, SampledTime>> Stacks;
  std::set<std::shared_ptr<CodeImage>> Images;
  std::weak_ptr<const AddressSpace> LastCode;
};

} // namespace profcc

#endif
