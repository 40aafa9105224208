#!/bin/bash
# -save-temps keeps names, lines and counts.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

silently profcc -Werror -O2 -save-temps main.c work.c
counts_work ./a.out
ls work.i work.bc work.s work.o >/dev/null
profread --json >profile.json
contains profile.json if.then
