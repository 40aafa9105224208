#!/bin/bash
# -Xclang and -mllvm reach each of several sources.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

silently profcc -Werror -S -mllvm -x86-asm-syntax=intel -Xclang -DUNUSED main.c work.c
contains main.s .intel_syntax
contains work.s .intel_syntax
silently profcc -Werror -O2 -mllvm -inline-threshold=10 -fno-integrated-cc1 main.c work.c
counts_work ./a.out
expect_status 1 profcc -c -mllvm -no-such-option work.c 2>errors
contains errors "Unknown command line argument '-no-such-option'"
