#!/bin/bash
# The report shows a loop that misses the cache, a contended lock and a sleep in a loop.
# shellcheck source=test/end-to-end/time/time.bash
. "$(dirname "$0")/time.bash"

line_of() { grep -n "// $1\$" "$HERE/faults.c" | cut -d: -f1; }

profcc -O2 "$HERE/faults.c"
profread run -- ./a.out
holds ".slow_lines.rows[0] | .name == \"chase\" and .line == $(line_of misses) and .count == 2000000" time
holds "any(.waits.rows[]; .line == $(line_of contended) and .callee == \"pthread_mutex_lock\" and .calls == 80)" time
holds "any(.waits.rows[]; .line == $(line_of blocks) and .calls == 100 and .nanoseconds_per_call > 2e6)" time
holds 'named("mix") | .seconds > 0 and .entries == 80' functions
holds '.loops[0] | .name == "chase" and .nanoseconds_per_iteration > 5' loops --by=time

profread >report
contains report 'far more time than their instructions explain'
profread source chase --by=time >listing
contains listing 'Time%'
profread tree --by=waiting >waits
contains waits usleep
profread export --format=callgrind --by=time -o callgrind.out
callgrind_annotate --inclusive=yes callgrind.out | grep -q 'faults.c:main'
