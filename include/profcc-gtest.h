// Labels the counts of each GoogleTest test as Suite.Name. Include this in any
// file of the test program. Under another compiler than profcc it does nothing.

#ifndef PROFCC_GTEST_H
#define PROFCC_GTEST_H

#include "profcc-tests.h"

#ifdef PROFCC_HAS_RUNTIME
#include <gtest/gtest.h>

namespace profcc {

class GoogleTestListener : public testing::EmptyTestEventListener {
public:
  /// Adds one listener, however many files call it.
  static bool install() {
    static const bool IsInstalled =
        (testing::UnitTest::GetInstance()->listeners().Append(
             new GoogleTestListener),
         true);
    return IsInstalled;
  }

  void OnTestStart(const testing::TestInfo &Test) override {
    Labels.begin(std::string(Test.test_suite_name()) + "." + Test.name());
  }
  void OnTestEnd(const testing::TestInfo &) override { Labels.end(); }

private:
  TestLabeller Labels;
};

static const bool HasGoogleTestListener = GoogleTestListener::install();

} // namespace profcc
#endif

#endif
