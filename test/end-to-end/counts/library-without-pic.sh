#!/bin/bash
# Code compiled without -fPIC goes into a shared library, as it does with clang.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

echo 'int twice(int x) { return 2 * x; }' >twice.c
echo 'int twice(int); int main(void) { return twice(0) + twice(0); }' >main.c
for model in -fpie -fno-pic; do
  rm -f llvmprof.out
  profcc -O2 $model -c twice.c
  profcc -shared twice.o -o libtwice.so
  profcc -O2 -fno-pie -no-pie main.c ./libtwice.so -o prog
  ./prog
  expect "$(entries twice) $(entries main)" "2 1"
done
