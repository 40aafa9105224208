#!/bin/bash
# A reader that goes away draws no message and no failure.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profile_tally -O0
exec {closed}> >(true)
wait $!
profread 1>&"$closed" 2>errors
profread --json 1>&"$closed" 2>>errors
profread watch --interval=0.01 1>&"$closed" 2>>errors
is_empty errors
