#!/bin/bash
# Every layout says that an old build was left out, and merge can drop it.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profile_tally -O0
sed -i 's/round < 3/round <= 4/' tally.c
profcc tally.c -o tally
./tally 10
profread >report
contains report --all-builds
profread --classic >report 2>errors
lacks report --all-builds
contains errors --all-builds
expect "$(query '[.notes[].kind]' loops)" '["old-builds"]'
expect "$(entries odd) $(entries odd --all-builds)" '50 80'
profread merge --drop-old-builds -o llvmprof.out llvmprof.out
expect "$(entries odd --all-builds)" 50
