// The samples of a profile, in memory and in its records.
// docs/format-samples.md specifies those.

#ifndef PROFCC_READER_PROFILE_STOREDSAMPLES_H
#define PROFCC_READER_PROFILE_STOREDSAMPLES_H

#include "format/samples/Samples.h"

namespace profcc {

/// Those of one build. A thread's samples go to one of the builds that it has
/// counted in, whichever code they fell in.
struct StoredSamples {
  /// By the key of a kind of thread, or 0 if that is unknown.
  std::map<std::uint64_t, Samples> ByKind;
  /// The processes of the build that counted without being sampled.
  std::uint64_t UnsampledRuns = 0;

  void add(const StoredSamples &More);
  void subtract(const StoredSamples &Earlier);
  bool empty() const;
};

/// The threads of one kind in one build.
struct SampledThreads {
  std::uint64_t Build = 0;
  std::uint64_t Kind = 0;
  auto operator<=>(const SampledThreads &) const = default;
};
using SamplesByThread = std::map<SampledThreads, Samples>;

/// Takes what a sampler finds.
class SampleKeeper {
public:
  virtual ~SampleKeeper() = default;
  /// A process has been found that counts in Profile.
  virtual void meet(llvm::StringRef /*Profile*/) {}
  /// This is called about once a second, on another thread than meet.
  virtual llvm::Error keep(llvm::StringRef Profile, SamplesByThread New) = 0;
};

} // namespace profcc

#endif
