#!/bin/bash
# A note says when the comments in a source cannot be obeyed as they were meant.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

write_sign
sed -i '2s|$| // LCOV_EXCL_START|; 3s|$| // LCOV_EXCL_LIEN|' sign.c
run_program profcc sign.c
profread coverage >list
contains list 'sign.c:3: LCOV_EXCL_LIEN is ignored'
contains list 'and likewise 1 more'
expect "$(missed)" sign.c:3
sed -i 's/LIEN/LINE/' sign.c
expect "$(missed) $(note_kinds)" 'sign.c: source-changed exclusion-ignored'
rm sign.c
expect "$(missed) $(note_kinds)" 'sign.c:3 source-missing'
