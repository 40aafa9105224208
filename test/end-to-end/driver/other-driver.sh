#!/bin/bash
# Another driver links counted objects with the printed runtime.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

profcc -O2 -c main.c work.c
gcc main.o work.o "$(profcc --prof-print-runtime)"
counts_work ./a.out
