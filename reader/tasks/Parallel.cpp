#include "reader/tasks/Parallel.h"

#include "llvm/Support/Threading.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

using namespace llvm;

namespace profcc {

static std::size_t threadCount() {
  // Beyond this, the steps that run in order take most of the time.
  constexpr unsigned MostThreads = 16;
  static const std::size_t Count =
      std::min(MostThreads, hardware_concurrency().compute_thread_count());
  return Count;
}

void inParallel(std::size_t Count, function_ref<void(std::size_t)> Task) {
  std::atomic<std::size_t> Next = 0;
  auto Work = [&] {
    for (std::size_t Index = Next++; Index < Count; Index = Next++)
      Task(Index);
  };
  std::vector<std::jthread> Helpers;
  try {
    while (Helpers.size() + 1 < std::min(Count, threadCount()))
      Helpers.emplace_back(Work);
  } catch (const std::system_error &) {
    // Under a limit on threads, those that there are do all the work.
  }
  Work();
}

void inParallelThenInOrder(
    std::size_t Count,
    function_ref<unique_function<void()>(std::size_t)> Task) {
  // A last step holds its task's results, so only a few may be waiting.
  const std::size_t MostAhead = 4 * threadCount();
  std::vector<unique_function<void()>> LastSteps(Count);
  std::size_t Finished = 0;
  std::mutex Lock;
  std::condition_variable Advanced;
  inParallel(Count, [&](std::size_t Index) {
    std::unique_lock Held(Lock);
    Advanced.wait(Held, [&] { return Index < Finished + MostAhead; });
    Held.unlock();
    unique_function<void()> Step = Task(Index);
    Held.lock();
    LastSteps[Index] = std::move(Step);
    // Taking a step out leaves a gap, at which the other threads stop.
    while (Finished < Count && LastSteps[Finished]) {
      Step = std::exchange(LastSteps[Finished], nullptr);
      Held.unlock();
      std::exchange(Step, nullptr)();
      Held.lock();
      ++Finished;
      Advanced.notify_all();
    }
  });
}

} // namespace profcc
