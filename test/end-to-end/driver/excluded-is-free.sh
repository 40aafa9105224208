#!/bin/bash
# A file that is wholly excluded compiles to clang's code.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

profcc -O2 --prof-exclude='*' -c work.c
$CLANG -O2 -c work.c -o plain.o
cmp work.o plain.o
