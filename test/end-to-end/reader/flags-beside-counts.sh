#!/bin/bash
# Flags have no part in the totals of a program that also has counts.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

echo 'int flagged(void) { return 0; }' >flagged.c
echo 'int flagged(void); int main(void) { return flagged() + flagged(); }' >main.c
profcc -c --prof-counters=covered flagged.c
profcc main.c flagged.o -o program
./program
profread --classic >report 2>errors
has_row report '1. 1/1 main'
lacks report flagged
profread >report
has_row report 'ran flagged flagged.c:1'
grep -qE '^ +1 +[0-9]+ +100.0%  main ' report
profcc main.c flagged.c -o counted
LLVMPROF_OUTPUT=counted.out ./counted
profread diff llvmprof.out counted.out >list
contains list 'No count differs.'
