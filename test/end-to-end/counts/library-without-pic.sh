#!/bin/bash
# Code compiled without -fPIC goes into a shared library with thread-local addressing,
# and is otherwise refused with a name that says what to do.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

echo 'int twice(int x) { return 2 * x; }' >twice.c
echo 'int twice(int); int main(void) { return twice(0) + twice(0); }' >main.c
for model in -fpie -fno-pic; do
  rm -f llvmprof.out
  profcc -O2 $model -c twice.c
  expect_status 1 profcc -shared twice.o -o libtwice.so 2>errors
  contains errors compile_with_fPIC_for_a_shared_library
  profcc -O2 $model --prof-addressing=thread-local -c twice.c
  profcc -shared twice.o -o libtwice.so
  profcc -O2 -fno-pie -no-pie main.c ./libtwice.so -o prog
  ./prog
  expect "$(entries twice) $(entries main)" "2 1"
done
