#!/bin/bash
# A program with a static array of 2 GiB links and counts.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

for flags in -fuse-ld=bfd -fuse-ld=lld --prof-addressing=thread-local; do
  build prog $flags <<<'char grid[1L << 31]; int main(int count, char **unused) { work(5); return grid[count]; }'
  LLVMPROF_OUTPUT=p$flags ./prog
  expect "$(entries step p$flags)" 5
done
