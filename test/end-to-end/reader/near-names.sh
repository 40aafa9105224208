#!/bin/bash
# An unknown function or file gets the names that are near it.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profile_tally -O0
refuses 1 "no function in the profile matches 'taly'; did you mean 'tally'?" callers taly
refuses 1 "did you mean 'unused'?" loops --function=Unuse
refuses 1 "did you mean 'tally.c'" source tallly.c
refuses 1 "no file in the profile matches 'src/tally.h'; did you mean 'tally.c'?" --file=src/tally.h
refuses 1 "matches 'quicksort'" source quicksort
lacks errors 'did you mean'
