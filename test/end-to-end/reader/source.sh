#!/bin/bash
# source shows a function or a file with counts in the margin.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profile_tally -O0
profread source tally >listing
grep -qE '^ +15 +[0-9.]+% +8 \|       sum\+\+;$' listing
has_row listing '10 | }'
lacks listing main
profread source ./tally.c >listing
has_row listing '1 | #include <stdlib.h>'
has_row listing '0 3 | int unused(void) { return 7; }'
expect "$(query '[.files[].lines[] | [.line, .count, .text]]' source tally.c --top=1)" \
  '[[6,33,"  for (int i = 0; i < limit; i++)"]]'
