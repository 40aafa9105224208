#!/bin/bash
# A folder that cannot be made is named in one line.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"

run_sample -O0
touch file
expect_status 1 profread html -o file/report 2> error
expect "$(wc -l < error)" 1
contains error 'file/report'
contains error 'Not a directory'
