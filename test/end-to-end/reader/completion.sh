#!/bin/bash
# Bash completes commands, the options of each, and their values.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

# shellcheck source=reader/profread.bash
. "$ROOT/reader/profread.bash"
compopt() { :; }
completed() {
  COMP_LINE=$1 COMP_POINT=${#1} _profread profread
  echo "${COMPREPLY[*]}"
}
touch build.out
expect "$(completed 'profread b')" 'blocks branches build.out'
expect "$(completed 'profread --cl')" --classic
silently completed 'profread loops --cl'
expect "$(completed 'profread merge --o')" --output=
expect "$(completed 'profread loops --sort=')" 'iterations trips entries cost work time waiting'
expect "$(completed 'profread export --format=c')" 'cobertura callgrind'
expect "$(completed 'profread functions --by=')" 'cost work time waiting'
