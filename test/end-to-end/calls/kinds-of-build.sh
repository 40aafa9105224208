#!/bin/bash
# Targets are counted under link-time optimisation, a sanitizer, and in a static program.
# shellcheck source=test/end-to-end/calls/calls.bash
. "$(dirname "$0")/calls.bash"

write_pick
for options in '-flto -fuse-ld=lld' '-flto=thin -fuse-ld=lld' -fsanitize=address -static \
  '-Os -fcf-protection -ffunction-sections -Wl,--gc-sections' --prof-placement=every-edge; do
  rm -f llvmprof.out
  # shellcheck disable=SC2086 # Several options.
  profcc -O2 $options --prof-detail pick.c -o pick
  ./pick abcbcc
  expect "$(targets dispatch)" 'a=1 b=2 c=3'
done
