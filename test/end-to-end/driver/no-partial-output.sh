#!/bin/bash
# A failed or interrupted compile leaves no output.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

mkdir out
echo 'void f(void) { __asm__("no_such_instruction"); }' >asm.c
expect_status 1 profcc -c asm.c -o out/asm.o 2>/dev/null
silently ls out

# The compiler opens its output, and then waits for the header.
mkfifo header.h
echo '#include "header.h"' >waits.c
profcc -c waits.c -o out/waits.o &
exec 3>header.h
[[ -n $(ls out) ]] || fail "the output is not open yet"
kill -TERM $!
expect_status 143 wait $!
silently ls out
