#!/bin/bash
# One line labels the tests of a CMake project, and a patch gives the filter of ctest.
# shellcheck source=test/end-to-end/labels/labels.bash
. "$(dirname "$0")/labels.bash"

write_shapes
mkdir sub
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.19)
project(shapes C)
find_package(profcc QUIET COMPONENTS labels)
enable_testing()
add_executable(shapes shapes.c)
add_test(NAME "square (a+b)" COMMAND shapes 0)
set_tests_properties("square (a+b)" PROPERTIES ENVIRONMENT OTHER=1)
add_test(NAME arguments COMMAND sh -c [[test "$#" = 2]] sh "" "a b")
add_subdirectory(sub)
END
cat >sub/CMakeLists.txt <<'END'
add_test(NAME strip COMMAND shapes 1)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/found.cmake "add_test(found.late ${CMAKE_BINARY_DIR}/shapes 2)")
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/found.cmake)
END
CC=profcc cmake -S . -B build -G Ninja -DCMAKE_C_COMPILER_FORCED=ON >log
cmake --build build >log
ctest --test-dir build -j4 >log
expect "$(labels shapes.c:17 build/llvmprof.out)" '[found.late=3 square (a+b)=3 strip=3]'

# The test that the profile does not know runs too.
expect "$(affected shapes.c 's/n \* SIDES/n + SIDES/' build/llvmprof.out)" '[strip]'
filter=$(profread labels --patch=patch.diff --filter=ctest build/llvmprof.out)
ctest --test-dir build --show-only=json-v1 -E "$filter" >tests.json
expect "$(jq -c '[.tests[].name]' tests.json)" '["arguments","strip"]'

# CTest refuses a long expression, so the filter skips only as many as fit.
"$PROFCC_BUILD/test/benchmark/large-profile" 1000 3000 >many.out
filter=$(profread labels --patch=/dev/null --filter=ctest many.out 2>said)
contains said 'the filter cannot name'
echo 'add_test(Suite.Test0 true)' >CTestTestfile.cmake
ctest -N -E "$filter" >log
contains log 'Total Tests: 0'
