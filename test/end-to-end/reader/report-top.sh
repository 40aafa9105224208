#!/bin/bash
# --top cuts the lists of the report, and cost is shown where entries would hide it.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profile_tally -O0
./tally 1000 # So that the loop outweighs the calls of atoi.
profread --top=1 >report
contains report 'Top 1 most frequently executed basic blocks:'
expect "$(grep -A2 'cost the most:' report | awk 'END { print $4 }')" tally
expect "$(grep -A2 'frequencies:' report | awk 'END { print $4 }')" odd
has_row report '(2 more; --top=0 shows all)'
profread --top=0 >report
lacks report '--top=0'
# odd has one block, tally seven and main five.
contains report 'Top 13 most frequently executed basic blocks:'
expect "$(query '.functions | length' --top=1)" 4
