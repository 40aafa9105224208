#!/bin/bash
# CMake takes CC=profcc, and the programs of its checks write no profile.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/../driver/driver.bash"

cat >CMakeLists.txt <<'EOF'
cmake_minimum_required(VERSION 3.21)
project(sample C)
include(CheckCSourceRuns)
check_c_source_runs("int main(void) { return 0; }" RUNS)
add_library(work SHARED work.c)
add_executable(prog main.c)
target_link_libraries(prog work)
EOF
export LLVMPROF_OUTPUT=$PWD/llvmprof.out
CC=profcc cmake -B build -G 'Unix Makefiles' >log
contains log 'RUNS - Success'
[[ ! -e llvmprof.out ]]
cmake --build build
counts_work build/prog
