#!/bin/bash
# merge --subtract leaves what lies between two snapshots, and refuses any other pair.
# shellcheck source=test/end-to-end/live/live.bash
. "$(dirname "$0")/live.bash"

build_server --prof-counters=count
start_server
./ask 100
profread merge -o before.out llvmprof.out
./ask 7
profread merge -o after.out llvmprof.out
kill -KILL "$SERVER"
expect_status 137 stop_server
expect "$(note_kinds before.out)" snapshot
profread merge -o phase.out --subtract=before.out after.out
expect "$(entries step phase.out) $(note_kinds phase.out)" "7 snapshot"
profread merge -o rest.out --subtract=after.out llvmprof.out
expect "$(entries step rest.out) $(note_kinds rest.out)" "0 snapshot unfinished"

refuses 1 'after.out: is not an earlier state' merge -o out --subtract=after.out before.out
build_simple other
./other -llvmprof-output other.out
refuses 1 'it has a build that they lack' merge -o out --subtract=other.out after.out
profread reset
./server <<<1000
refuses 1 'reset in between' merge -o out --subtract=before.out llvmprof.out
