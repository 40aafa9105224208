// What the listeners for GoogleTest and Catch2 have in common.

#ifndef PROFCC_TESTS_H
#define PROFCC_TESTS_H

#include "profcc.h"

#ifdef PROFCC_HAS_RUNTIME
#include <stdlib.h>
#include <string>

namespace profcc {

/// Labels the counts of one test after another, and those of the programs that
/// each starts. If the process came with a label, as from CTest, that one
/// stays: whoever gave it will select tests by it.
class TestLabeller {
public:
  void begin(const std::string &Test) const {
    if (IsLabelled)
      return;
    setenv("LLVMPROF_LABEL", Test.c_str(), 1);
    profcc_set_label(Test.c_str());
  }
  void end() const {
    if (IsLabelled)
      return;
    profcc_set_label(nullptr);
    unsetenv("LLVMPROF_LABEL");
  }

private:
  bool IsLabelled = getenv("LLVMPROF_LABEL") && *getenv("LLVMPROF_LABEL");
};

} // namespace profcc
#endif

#endif
