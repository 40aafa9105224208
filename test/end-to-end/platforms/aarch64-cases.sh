#!/bin/bash
# The cases that depend most on the processor are exact on AArch64.
# shellcheck source=test/end-to-end/platforms/platforms.bash
. "$(dirname "$0")/platforms.bash"

check_cases -O2 dlopen-reload exceptions-through-frames fibers-change-threads fork-tree ifunc-resolver \
  lto-across-files naked-function startup-and-shutdown-order vector-loops
check_cases -O0 longjmp-past-frames ifunc-resolver
check_cases "-Os -fPIC" fibers-change-threads
check_cases "-O2 --prof-counters=covered" dlopen-reload
