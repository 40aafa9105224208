#!/bin/bash
# Under ulimit -f the program runs to its end, and the report says what was lost.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build_crowd
limited() (
  ulimit -f "$1"
  exec ./crowd 20 abruptly
)
warns_once "the limit on file size is reached" limited 0
limited 0 2>errors

# There is room for the records, the main thread's bank and some of the others.
warns_once "the limit on file size is reached" limited 40
counted=$(entries run)
expect "$(entries step) $(note_kinds llvmprof.out)" "$((counted * 10)) lost unfinished"
profread >report 2>&1
contains report "the counts of $((20 - counted)) threads in crowd are missing"
