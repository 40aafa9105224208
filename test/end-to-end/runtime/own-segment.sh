#!/bin/bash
# A program that uses %gs itself is counted another way, or refused by name.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

cat >own.c <<'END'
#include <asm/prctl.h>
int arch_prctl(int, void *);
static int answer = 42;
int ask(void) { return arch_prctl(ARCH_SET_GS, &answer) + *(volatile int __seg_gs *)0; }
END
echo 'int ask(void); int main(void) { return ask(); }' >main.c
profcc -O2 -c own.c main.c
expect_status 1 profcc main.o own.o 2>said
contains said compile_all_of_it_with_prof_addressing_thread_local

$CLANG -O2 -c own.c -o plain.o
profcc main.o plain.o
expect_status 1 ./a.out 2>said
contains said "compile it with --prof-addressing=thread-local"

rm llvmprof.out
profcc -O2 --prof-addressing=thread-local main.c own.o
expect_status 42 ./a.out
expect "$(entries ask) $(entries main)" "1 1"
