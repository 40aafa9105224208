#!/bin/bash
# merge sums profiles in any order or grouping, and shows progress only on a terminal.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

write_tally
profcc tally.c -o tally
for limit in 1 2 4; do LLVMPROF_OUTPUT=$limit.out ./tally $limit; done
silently profread merge -o flat.out 1.out 2.out 4.out
expect "$(entries odd flat.out)" 21
profread merge -o tree.out 4.out 1.out
profread merge -o tree.out 2.out tree.out
cmp flat.out tree.out
refuses 1 missing.out merge -o tree.out 1.out missing.out
cmp flat.out tree.out
on_terminal 80 'profread merge -o all.out 1.out 2.out' >progress
contains progress 'Merging profiles: 2 of 2'
