#!/bin/bash
# The passes run in opt, and profcc links the result.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

$CLANG -g -c -emit-llvm work.c
"opt-$LLVM_VERSION" -load-pass-plugin "$PROFCC_BUILD/lib/profcc/insert-edge-profiling.so" \
  -passes=insert-edge-profiling <work.bc >work-edge.bc
profcc main.c work-edge.bc
counts_work ./a.out
profread work-edge.bc llvmprof.out --classic >report
contains report '7/7 work'
