#!/bin/bash
# The default report has its three sections, with locations and whole counts.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profile_tally -O0
./tally 10
./tally 1000000
profread >report
contains report 'LLVM profiling output for executions:'
has_row report './tally 10 (2 runs)'
has_row report './tally 1000000'
contains report 'Function execution frequencies:'
grep -qE '^ +3000060 +[0-9]+ +[0-9.]+%  odd +tally.c:2$' report
contains report 'Top 20 most frequently executed basic blocks:'
grep -qE '^ +3000069 +[0-9.]+%  for.cond +tally +tally.c:6$' report
contains report '1 function never ran'
lacks report 'cost the most'
