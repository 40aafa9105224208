#include "reader/sampler/ProcessSearch.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

#include <unistd.h>

using namespace llvm;

namespace profcc {
namespace {

std::vector<pid_t> findDescendants() {
  std::vector<pid_t> Found{getpid()};
  for (std::size_t Next = 0; Next < Found.size(); ++Next)
    for (pid_t Thread : idsIn(procPath(Found[Next], "task")))
      append_range(
          Found,
          numbersIn(
              ProcFile(procPath(Found[Next], Thread, "children")).text()));
  Found.erase(Found.begin());
  return Found;
}

Nanoseconds cpuTimeOf(pid_t Process) {
  clockid_t Clock = 0;
  return clock_getcpuclockid(Process, &Clock) == 0 ? readClock(Clock) : 0;
}

} // namespace

ProcessSearch::ProcessSearch(std::string Profile)
    : Profile(std::move(Profile)) {}

/// /proc/loadavg ends with the last id that was given out. Some containers fake
/// it, so it is trusted only for a while.
bool ProcessSearch::mayHaveNewThreads(Nanoseconds Now) {
  std::string Started = StringRef(Load.line()).rsplit(' ').second.str();
  if (Started == LastStarted && Now - LastListing < Second / 4)
    return false;
  LastStarted = Started;
  LastListing = Now;
  return true;
}

void ProcessSearch::listProcesses(Nanoseconds Now) {
  // Those that were there before the search began count as old.
  Nanoseconds Found = Candidates.empty() && !Profile.empty() ? 0 : Now;
  std::map<pid_t, Candidate> Listed;
  for (pid_t Id : Profile.empty() ? findDescendants() : idsIn("/proc"))
    Listed[Id] = Candidates.try_emplace(Id, Candidate{Found}).first->second;
  Candidates = std::move(Listed);
}

std::vector<std::unique_ptr<SampledProcess>>
ProcessSearch::findCounted(Nanoseconds Now, function_ref<bool(pid_t)> IsKnown) {
  Nanoseconds LongestPause = Profile.empty() ? 50 * Millisecond : 2 * Second;
  std::vector<std::unique_ptr<SampledProcess>> Counted;
  for (auto &[Id, Each] : Candidates) {
    if (IsKnown(Id))
      Each = {Now};
    if (IsKnown(Id) || Now < Each.NextCheck)
      continue;
    Each.NextCheck = Now + std::min((Now - Each.Found) / 4, LongestPause);
    if (Nanoseconds Used = cpuTimeOf(Id);
        std::exchange(Each.CpuTime, Used) == Used)
      continue;
    if (auto Process = SampledProcess::find(Id, [&](StringRef Its) {
          return Profile.empty() || sys::fs::equivalent(Its, Profile);
        }))
      Counted.push_back(std::move(Process));
  }
  return Counted;
}

} // namespace profcc
