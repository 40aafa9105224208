#!/bin/bash
# Flags take less than a quarter of the space of counts.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

section_size() { size -A "$1" | awk -v name="$2" '$1 == name { print $2 }'; }
source=$ROOT/test/benchmark/workloads/fonts.c
profcc -O2 -c "$source" -o counts.o
profcc -O2 --prof-counters=covered -c "$source" -o flags.o
silently section_size flags.o __profcc_counters
(($(section_size flags.o __profcc_flags) * 4 <= $(section_size counts.o __profcc_counters)))
