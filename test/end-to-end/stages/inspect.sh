#!/bin/bash
# The IR can be printed after each stage, and the trace and the statistics work with any LLVM.
# shellcheck source=test/end-to-end/stages/stages.bash
. "$(dirname "$0")/stages.bash"

echo 'int sign(int x) { return x < 0 ? -1 : 1; }' >sign.c
for stage in mark tidy place lower; do
  profcc -O2 -c sign.c -mllvm -print-after=profcc-$stage 2>printed
  contains printed "IR Dump After profcc-$stage"
done
profcc -O2 -c sign.c -mllvm -profcc-debug -mllvm -profcc-stats 2>trace
contains trace 'profcc-place: sign: 2 marks, 1 measured edges'
contains trace '1 profcc-place - Edges that were given a counter'
silently profcc -O2 -c sign.c
