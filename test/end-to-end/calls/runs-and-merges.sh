#!/bin/bash
# Targets add up over runs and files that met them in different orders, and can be subtracted.
# shellcheck source=test/end-to-end/calls/calls.bash
. "$(dirname "$0")/calls.bash"

write_pick
for level in -O0 -O2; do
  rm -f ./*.out
  profcc $level --prof-detail pick.c -o pick
  LLVMPROF_OUTPUT=first.out ./pick aab
  cp first.out earlier.out
  LLVMPROF_OUTPUT=first.out ./pick cb
  LLVMPROF_OUTPUT=second.out ./pick ccca
  expect "$(targets dispatch first.out)" 'a=2 b=2 c=1'
  expect "$(targets dispatch first.out second.out)" 'a=3 b=2 c=4'
  profread merge -o all.out second.out first.out
  expect "$(targets dispatch all.out)" 'a=3 b=2 c=4'
  profread merge -o later.out --subtract=earlier.out all.out
  expect "$(targets dispatch later.out)" 'a=1 b=1 c=4'
  profread reset first.out
  LLVMPROF_OUTPUT=first.out ./pick bbc
  expect "$(targets dispatch first.out)" 'b=2 c=1'
done
