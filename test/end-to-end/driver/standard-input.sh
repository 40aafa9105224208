#!/bin/bash
# Source can come from standard input, and output go to standard output.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

silently profcc -Werror -xc - -c -o main.o <main.c
profcc -c work.c -o - >work.o
profcc main.o work.o
counts_work ./a.out
expect "$(entries main)" 1
