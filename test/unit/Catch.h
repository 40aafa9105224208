// Catch2, version 2 or 3.

#ifndef PROFCC_TEST_UNIT_CATCH_H
#define PROFCC_TEST_UNIT_CATCH_H

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_session.hpp>
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#endif
