#!/bin/bash
# A window holds only what ran in it, and a reset leaves the program alive and counting.
# shellcheck source=test/end-to-end/live/live.bash
. "$(dirname "$0")/live.bash"

build_server --prof-counters=count
start_server
./ask 1000
profread record -o window.out -- ./ask 70
profread reset
expect "$(entries step) $(note_kinds llvmprof.out)" "0 reset running"
./ask 5
stop_server
expect "$(entries step window.out) $(note_kinds window.out)" "70 snapshot"
expect "$(entries step) $(note_kinds llvmprof.out)" "5 reset snapshot"

# With nothing running, a reset leaves no note, and forgets the runs and a crash.
start_server
kill -KILL "$SERVER"
expect_status 137 stop_server
profread reset
./server <<<3
expect "$(entries step) $(note_kinds llvmprof.out)" "3 reset"
expect "$(profread --json | jq -c '[.executions[].runs]')" '[1]'
