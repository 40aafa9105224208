#!/bin/bash
# The calls of gcov's and llvm-cov's runtimes link, and a reset discards just what no dump has kept.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

cat >calls.c <<'EOF'
#include <unistd.h>
#ifdef __LLVM_INSTR_PROFILE_GENERATE
#include <profile/instr_prof_interface.h>
#define dump() (__llvm_profile_set_filename("other"), __llvm_profile_dump())
#define reset __llvm_profile_reset_counters
#else
__attribute__((weak)) void __gcov_dump(void), __gcov_reset(void);
#define dump __gcov_dump
#define reset __gcov_reset
#endif
int work(int);
static void repeat(int times) { while (times--) work(times); }
int main(void) {
  repeat(1000); reset();
  repeat(100); dump(); reset();
  repeat(10); reset();
  repeat(1); dump();
  _exit(0);
}
EOF
for flag in --coverage -fprofile-instr-generate; do
  profcc $flag calls.c work.c
  LLVMPROF_OUTPUT=./$flag.out ./a.out
  expect "$(entries work ./$flag.out)" 101
done

# A program that names none of them gets none.
profcc main.c work.c
nm a.out >symbols
lacks symbols __gcov
