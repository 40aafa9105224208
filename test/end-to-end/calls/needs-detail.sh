#!/bin/bash
# Without --prof-detail a site has a count but no targets, and the views say what is needed.
# shellcheck source=test/end-to-end/calls/calls.bash
. "$(dirname "$0")/calls.bash"

write_pick
profcc -O2 pick.c -o pick
./pick aab
profread callers dispatch >callees
has_row callees '3 [indirect call] pick.c:7'
contains callees --prof-detail
profread callers a >list
contains list --prof-detail
