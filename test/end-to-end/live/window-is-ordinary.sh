#!/bin/bash
# Views and --prof-use take a window, in which main runs without being entered.
# shellcheck source=test/end-to-end/live/live.bash
. "$(dirname "$0")/live.bash"

build_server --prof-counters=count
start_server
profread record -o window.out -- ./ask 70
stop_server
expect "$(entries main window.out) $(entries step window.out)" "0 70"
for view in functions blocks loops branches; do
  profread "$view" --json --function=main window.out >shown
  expect "$view $(jq '.total > 0' shown)" "$view true"
done
expect "$(profread functions --json --never-ran window.out | jq .total)" 0
for format in lcov callgrind folded; do
  profread export --format="$format" window.out >exported 2>said
  contains exported main
  contains said "taken while server was running"
done
profcc -O2 --prof-use=window.out -S -emit-llvm server.c -o used.ll 2>said
is_empty said
contains used.ll '!{!"function_entry_count", i64 70}'
