#!/bin/bash
# ccache gets hits, and misses once an option or profcc itself changes.
# shellcheck source=test/end-to-end/build-systems/ccache.bash
. "$(dirname "$0")/ccache.bash"

mkdir bin
cp "$PROFCC_BUILD/bin/profcc" bin
ln -s "$PROFCC_BUILD/lib" lib
expect "$(cached bin/profcc -O2 -c work.c)" miss
rm work.o
expect "$(cached bin/profcc -O2 -c work.c)" hit
profcc main.c work.o
counts_work ./a.out

expect "$(cached bin/profcc -O2 -c work.c --prof-placement=every-edge)" miss
echo >>bin/profcc
expect "$(cached bin/profcc -O2 -c work.c)" miss
