// Labels the counts of each Catch2 test case with its name. Include this in one
// file of the test program: with Catch2 2, after catch.hpp in the file that
// defines CATCH_CONFIG_MAIN or CATCH_CONFIG_RUNNER, or else in a file of its
// own. Under another compiler than profcc it does nothing.

#ifndef PROFCC_CATCH2_H
#define PROFCC_CATCH2_H

#include "profcc-tests.h"

#ifdef PROFCC_HAS_RUNTIME
#if !defined(CATCH_VERSION_MAJOR) && !defined(TEST_CASE) &&                    \
    !__has_include(<catch2/catch_all.hpp>)
#define CATCH_CONFIG_EXTERNAL_INTERFACES
#include <catch2/catch.hpp>
#endif

#ifdef TWOBLUECUBES_SINGLE_INCLUDE_CATCH_HPP_INCLUDED
namespace profcc {
using Catch2ListenerBase = Catch::TestEventListenerBase;
}
#else
#include <catch2/catch_test_case_info.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
namespace profcc {
using Catch2ListenerBase = Catch::EventListenerBase;
}
#endif

namespace profcc {

class Catch2Listener : public Catch2ListenerBase {
public:
  using Catch2ListenerBase::Catch2ListenerBase;

  void testCaseStarting(const Catch::TestCaseInfo &Test) override {
    Labels.begin(Test.name);
  }
  void testCaseEnded(const Catch::TestCaseStats &) override { Labels.end(); }

private:
  TestLabeller Labels;
};

CATCH_REGISTER_LISTENER(Catch2Listener)

} // namespace profcc
#endif

#endif
