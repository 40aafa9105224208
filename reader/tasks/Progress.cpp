#include "reader/tasks/Progress.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"

#include <chrono>
#include <mutex>

using namespace llvm;

namespace profcc {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr StringLiteral EraseLine = "\r\x1b[K";

/// The one line that all stages share.
struct {
  std::mutex Lock;
  Clock::time_point NextUpdate = Clock::time_point::max();
  bool IsShown = false;
} StatusLine;

} // namespace

Progress::Progress(StringRef Title, std::size_t Steps)
    : Title(Title), Steps(Steps) {
  show();
}

void Progress::step() {
  ++Done;
  show();
}

void Progress::show() {
  std::lock_guard Held(StatusLine.Lock);
  Clock::time_point Now = Clock::now();
  if (Now < StatusLine.NextUpdate && !(StatusLine.IsShown && Done == Steps))
    return;
  StatusLine.NextUpdate = Now + 100ms;
  StatusLine.IsShown = true;
  errs() << (EraseLine + Title +
             (Steps
                  ? ": " + std::to_string(Done) + " of " + std::to_string(Steps)
                  : "..."))
                .str();
}

void Progress::enable(std::chrono::seconds After) {
  if (errs().is_displayed())
    StatusLine.NextUpdate = Clock::now() + After;
}

void Progress::disable() { StatusLine.NextUpdate = Clock::time_point::max(); }

void Progress::erase() {
  std::lock_guard Held(StatusLine.Lock);
  if (!std::exchange(StatusLine.IsShown, false))
    return;
  errs() << EraseLine;
  // The next stage shows at once, as it may have no steps.
  StatusLine.NextUpdate = std::min(StatusLine.NextUpdate, Clock::now());
}

} // namespace profcc
