#!/bin/bash
# --prof-run reports on a program that is killed, and stops at a failed build.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

printf '#include <signal.h>\nint main(void) { raise(SIGTERM); }\n' >dies.c
expect_status 143 profcc --prof-run dies.c >report
contains report dies.c:2
refuses "undefined reference" profcc --prof-run main.c
refuses "-c links none" profcc --prof-run -c main.c
refuses "no input files" profcc --prof-run
