#!/bin/bash
# The runtime is added once, after any number of relocatable links.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

profcc -O2 -c main.c work.c
silently profcc -r work.o -o once.o
silently profcc -nostdlib -no-pie -Wl,-r once.o main.o -o twice.o
expect "$(nm --defined-only --extern-only -j twice.o | xargs)" "main work"
profcc twice.o
counts_work ./a.out
