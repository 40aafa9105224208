#!/bin/bash
# Bitcode is instrumented by the first profcc that sees it, and by no other.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

profcc -O2 -c -emit-llvm work.c
profcc -O2 -S -emit-llvm work.bc -o again.ll
profcc -O2 main.c again.ll
counts_work ./a.out

$CLANG -g -c -emit-llvm work.c
profcc main.c work.bc
counts_work ./a.out

profcc -O2 -fembed-bitcode main.c work.c
counts_work ./a.out
