#!/bin/bash
# Two checkouts share an object only if it names neither.
# shellcheck source=test/end-to-end/build-systems/ccache.bash
. "$(dirname "$0")/ccache.bash"

mkdir one two
cp work.c one
cp work.c two
(cd one && cached profcc -c work.c >/dev/null)
cd two
expect "$(cached profcc -c work.c) $(cached profcc -c work.c)" "miss hit"
profcc ../main.c work.o
./a.out
expect "$(profread --json | jq -r '.functions[] | select(.name == "work").file')" "$PWD/work.c"

# A coverage build finds no notes file of gcov's, and still gets its object.
rm work.o
ccache profcc --coverage -c work.c
profcc ../main.c work.o
counts_work ./a.out

(cd ../one && cached profcc -fdebug-prefix-map="$PWD=." -c work.c >/dev/null)
expect "$(cached profcc -fdebug-prefix-map="$PWD=." -c work.c)" hit
