#!/bin/bash
# blocks lists the most frequent first, or those that never ran.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profile_tally -O0
expect "$(query '[.blocks[] | [.name, .block, .line, .count]]' blocks --top=2)" \
  '[["tally","for.cond",6,33],["odd","entry",2,30]]'
expect "$(query .total blocks --function=main)" 5
profread blocks --never-ran >list
has_row list '0 entry unused tally.c:3'
