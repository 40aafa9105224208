#!/bin/bash
# The functions of a precompiled header are counted.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

echo 'static inline int twice(int n) { return 2 * n; }' >twice.h
echo 'int main(void) { return twice(1) + twice(2) - 6; }' >uses.c
silently profcc -Werror -O2 twice.h -o twice.pch
silently profcc -Werror -O2 -include-pch twice.pch uses.c
./a.out
expect "$(entries twice) $(line_count twice.h 1)" "2 2"
