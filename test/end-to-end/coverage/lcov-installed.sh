#!/bin/bash
# The machine's genhtml takes the export, and shows our totals.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

run_awkward_for_lcov
genhtml_agrees genhtml
# Line 14 ran, but leave() exited before its branch, which is listed on line 15.
expect "$(grep '^BRDA:1[45],' ours.info)" $'BRDA:15,0,0,-\nBRDA:15,0,1,-'
