#!/bin/bash
# A reset clears flags. Where a running program or a window hides some, the report says so.
# shellcheck source=test/end-to-end/live/live.bash
. "$(dirname "$0")/live.bash"

build_server --prof-counters=covered
./server <<<1
profread record -o window.out -- ./server <<<1 2>said
expect "$(entries step window.out) $(note_kinds window.out)" "0 earlier-flags"
expect "$(profread --json window.out | jq '[.functions[].lower_bound] | all')" true

profread reset
./server <<<0
expect "$(entries main) $(entries step) $(note_kinds llvmprof.out)" "1 0 reset"
./server <<<1
expect "$(entries step)" 1

start_server
./ask 1
profread reset
./ask 1
stop_server
expect "$(entries step) $(note_kinds llvmprof.out)" "0 reset snapshot earlier-flags"
