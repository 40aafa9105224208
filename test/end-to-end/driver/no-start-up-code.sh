#!/bin/bash
# A program without the C library's start-up code draws a warning.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

echo 'void _start(void) { __builtin_trap(); }' >start.c
profcc -nostartfiles start.c 2>errors
contains errors "warning: linking without the C library's start-up code"
