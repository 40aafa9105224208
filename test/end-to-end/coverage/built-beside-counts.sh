#!/bin/bash
# Code with flags that never ran does not turn the counts of a shared function into flags.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

echo 'inline int twice(int x) { return 2 * x; }' >twice.h
printf '#include "twice.h"\nint idle() { return twice(1); }\n' >idle.cpp
printf '#include "twice.h"\nint main() { return twice(0) + twice(0); }\n' >main.cpp
profc++ --prof-counters=covered -c idle.cpp
run_program profc++ main.cpp
expect "$(entries _Z5twicei --built=idle.o)" 2
expect "$(missed --built=idle.o)" 'idle.cpp:2 main.cpp: twice.h:'
