#!/bin/bash
# Diagnostics, their colours and the exit status are clang's.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

echo 'int f(void) { int unused; return missing; }' >bad.c
echo 'int f(void) { int unused; return 0; }' >warns.c
echo 'void f(void) { __asm__("no_such_instruction"); }' >asm.c
like_clang -c bad.c
like_clang -c bad.c -fcolor-diagnostics
like_clang -c bad.c warns.c -Wall
like_clang -c warns.c -Wall -Werror
like_clang -c asm.c
like_clang -c absent.c
like_clang -c work.c --no-such-option
like_clang -c work.c -Wno-such-warning -Wnonsense -lm
like_clang -c work.c -Xclang -no-such-option
like_clang -c work.c -Xclang -no-such-option -fcolor-diagnostics
like_clang -c work.c -Xclang -O9
like_clang -c work.c -Xclang -O9 -w
like_clang -c work.c -march=nonsense
like_clang -c work.c -o absent/work.o
like_clang -lno-such-library work.c main.c
