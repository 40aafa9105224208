#!/bin/bash
# A link through clang's offloading wrapper gets the runtime too.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

profcc -c main.c work.c
silently profcc --offload-link main.o work.o
counts_work ./a.out
