#!/bin/bash
# After an edit to a comment alone, the source is not said to have changed since.
# shellcheck source=test/end-to-end/build-systems/ccache.bash
. "$(dirname "$0")/ccache.bash"

sed -i '1s|$| // teh work|' work.c
expect "$(cached profcc -c work.c)" miss
sed -i s/teh/the/ work.c
expect "$(cached profcc -c work.c)" miss
profcc main.c work.o
./a.out
profread source work >listing 2>&1
contains listing "the work"
lacks listing changed
