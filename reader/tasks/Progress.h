// Shows on a terminal how far a long task has come.

#ifndef PROFCC_READER_TASKS_PROGRESS_H
#define PROFCC_READER_TASKS_PROGRESS_H

#include "llvm/ADT/StringRef.h"

#include <atomic>
#include <chrono>

namespace profcc {

/// One stage of the work, for as long as this lives. It shows as a line on
/// standard error once the program has worked for a while. Nothing else may be
/// printed meanwhile, except after erase().
class Progress {
public:
  /// A stage without steps shows only its title.
  explicit Progress(llvm::StringRef Title, std::size_t Steps = 0);
  Progress(const Progress &) = delete;
  ~Progress() { erase(); }

  /// Any thread may call this.
  void step();

  /// Nothing is shown unless this turns it on, and standard error is a
  /// terminal.
  static void enable(std::chrono::seconds After);
  static void disable();
  static void erase();

private:
  void show();

  llvm::StringRef Title;
  std::size_t Steps;
  std::atomic<std::size_t> Done = 0;
};

} // namespace profcc

#endif
