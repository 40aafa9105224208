#!/bin/bash
# A run that is killed at any of its writes to the profile is counted once.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build_simple prog
./prog >/dev/null
runs=1
for call in pwrite64 ftruncate renameat unlinkat; do
  for ((nth = 1; ; nth++)); do
    status=0
    strace -o /dev/null -e trace=$call -e inject=$call:signal=KILL:when=$nth ./prog >/dev/null || status=$?
    # It was killed either before main or after it.
    ran=$(entries main)
    ((ran == runs || ran == runs + 1))
    expect "$(entries step)" $((5 * ran))
    ./prog >/dev/null
    runs=$((ran + 1))
    expect "$(entries main) $(entries step)" "$runs $((5 * runs))"
    ((status != 0)) || break
  done
done 2>/dev/null
