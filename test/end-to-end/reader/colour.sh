#!/bin/bash
# There is colour on a terminal, but not with NO_COLOR and not in a file.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profile_tally -O0
on_terminal 80 profread >report
contains report $'\e['
NO_COLOR=1 on_terminal 80 profread >report
lacks report $'\e'
contains report tally.c:2
TERM=xterm profread >report
lacks report $'\e'
