// Samples the time and the stacks of counted programs from outside. They run no
// code for it, and nothing is put into them. SampledThread.h says how.

#ifndef PROFCC_READER_SAMPLER_SAMPLER_H
#define PROFCC_READER_SAMPLER_SAMPLER_H

#include "reader/profile/StoredSamples.h"

#include <chrono>
#include <csignal>
#include <memory>
#include <optional>
#include <set>

namespace profcc {

/// There is one at a time. It waits for all the children of its thread, and
/// every thread must have SIGCHLD blocked.
class Sampler {
public:
  /// Those that count in Profile or, if that is empty, the descendants of this
  /// process.
  struct Programs {
    std::string Profile;
  };

  /// Samples as far as it is allowed to. Without programs, it only waits.
  Sampler(std::optional<Programs> Wanted, SampleKeeper &Keeper);
  ~Sampler();

  /// Samples until End or the end of the watched child, or until it can return
  /// one of the signals in Wanted, which must be blocked.
  std::optional<siginfo_t>
  sampleUntil(std::chrono::steady_clock::time_point End, sigset_t Wanted);
  void watchChild(pid_t Child);
  /// The status of that child, as waitpid gives it, once it has ended.
  std::optional<int> ending() const;

  /// Returns when the keeper has been given all the samples so far, with the
  /// last error that it has had.
  llvm::Error flush();
  /// What could not be sampled, and why.
  std::set<std::string> takeWarnings();

private:
  class Loop;
  std::unique_ptr<Loop> Self;
};

} // namespace profcc

#endif
