#!/bin/bash
# Resets do not grow the file, and readers and other resets may run beside them.
# shellcheck source=test/end-to-end/live/live.bash
. "$(dirname "$0")/live.bash"

build_server --prof-counters=count
start_server
./ask 9
profread reset
profread reset
size=$(size_of llvmprof.out)
resetters=()
for _ in 1 2; do
  for _ in {1..10}; do profread reset; done &
  resetters+=($!)
done
for _ in {1..10}; do expect "$(entries step)" 0; done
for each in "${resetters[@]}"; do wait "$each"; done
./ask 4
expect "$(entries step) $(size_of llvmprof.out)" "4 $size"
stop_server
