// Finds the processes to sample, as they come and go.

#ifndef PROFCC_READER_SAMPLER_PROCESSSEARCH_H
#define PROFCC_READER_SAMPLER_PROCESSSEARCH_H

#include "reader/sampler/SampledProcess.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace profcc {

class ProcessSearch {
public:
  /// For those that count in Profile or, if that is empty, for the counted
  /// descendants of this process.
  explicit ProcessSearch(std::string Profile);

  /// Whether a thread or a process may have started since the last call.
  bool mayHaveNewThreads(Nanoseconds Now);
  void listProcesses(Nanoseconds Now);
  /// The listed processes that have begun to count, but for those IsKnown. One
  /// that is not counted may exec, or load a library, that is.
  std::vector<std::unique_ptr<SampledProcess>>
  findCounted(Nanoseconds Now, llvm::function_ref<bool(pid_t)> IsKnown);

private:
  struct Candidate {
    Nanoseconds Found = 0;
    Nanoseconds NextCheck = 0;
    Nanoseconds CpuTime = -1; ///< At the last check.
  };

  std::string Profile;
  std::map<pid_t, Candidate> Candidates;
  ProcFile Load{"/proc/loadavg"};
  std::string LastStarted;
  Nanoseconds LastListing = 0;
};

} // namespace profcc

#endif
