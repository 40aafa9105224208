#!/bin/bash
# A loop that is split into chunks computes and counts the same on each side of a boundary.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat >chunks.c <<'EOF'
#include <stdio.h>
#include <stdlib.h>
static int odd(int value) { return value; }
static int any(int value) { return value; }
int values[200000];
__attribute__((noinline)) long sum(int size) {
  long total = 0;
  for (int i = size; i-- > 0;)
    total += any(values[i]) % 2 ? odd(i) : 0;
  return total;
}
int main(int, char **arguments) {
  for (int i = 0; i < 200000; i++)
    values[i] = i;
  printf("%ld\n", sum(atoi(arguments[1])));
}
EOF
profcc -std=c2x -O2 -Rpass=loop-vectorize -mllvm -profcc-debug chunks.c -o chunks 2>remarks
contains remarks 'chunks.c:8:3: remark: vectorized loop'
contains remarks 'counts in registers, chunk size 8192'
for size in 0 1 8191 8192 8193 16384 200000; do
  rm -f llvmprof.out
  expect "$(./chunks $size)" $(((size / 2) ** 2))
  expect "$(entries any) $(entries odd)" "$size $((size / 2))"
done
