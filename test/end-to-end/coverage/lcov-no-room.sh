#!/bin/bash
# The export says so when a file has no line on which lcov would take its branches.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

printf '#include <stdlib.h>\nint quit(void) { exit(0); }\nint main(void) { return quit() ? quit() : 2; }\n' >main.c
run_program profcc main.c
profread export --format=lcov >ours.info 2>notes
contains notes 'the export lacks the branches of'
expect "$(grep ^BR ours.info)" $'BRF:0\nBRH:0'
