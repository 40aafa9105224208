#!/bin/bash
# The threaded example counts every number that its threads try.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

profcc -O2 -Wall -Wextra -Werror -pthread "$ROOT/examples/threads/collatz.c"
expect "$(./a.out)" "77031 takes 350 steps"
expect "$(entries search) $(entries steps_to_one)" "4 100000"

# From 1 to 10 the sequences take 0, 1, 7, 2, 5, 8, 16, 3, 19 and 6 steps.
rm llvmprof.out
./a.out 10 >/dev/null
expect "$(entries step)" 67
