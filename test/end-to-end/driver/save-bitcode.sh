#!/bin/bash
# --prof-save-bitcode leaves uninstrumented bitcode beside each output.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

definitions() {
  "llvm-nm-$LLVM_VERSION" -j "$1" | xargs
}
silently profcc -O2 --prof-save-bitcode -c main.c work.c
expect "$(definitions work.o.bc)" work

silently profcc -O2 --prof-save-bitcode main.c work.c -o prog
expect "$(definitions prog.bc)" "main work"
counts_work ./prog
profread -A prog.bc >report
contains report ';;; %work called 7 times.'

refuses "would overwrite prog.bc" profcc --prof-save-bitcode prog.bc -o prog
