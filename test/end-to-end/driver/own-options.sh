#!/bin/bash
# profcc's options are checked, may be repeated, and are not taken from values.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

refuses "'--prof-nonsense'" profcc --prof-nonsense -c work.c
refuses "'--prof-place=optimal'" profcc --prof-place=optimal -c work.c
refuses "'optimal' or 'every-edge', not 'best'" profcc --prof-placement=best -c work.c
refuses "'--prof-output' is missing" profcc --prof-output work.c
refuses "--prof-include=[" profcc '--prof-include=[' -c work.c

silently profcc --prof-counters=covered --prof-counters=count main.c work.c -o --prof-run
counts_work ./--prof-run
