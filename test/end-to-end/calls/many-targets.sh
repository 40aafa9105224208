#!/bin/bash
# The targets that do not fit in a table are one exact row, and lower bounds are shown.
# shellcheck source=test/end-to-end/calls/calls.bash
. "$(dirname "$0")/calls.bash"

{
  for i in $(seq 0 499); do echo "static int f$i(void) { return $i; }"; done
  echo "int (*table[])(void) = {$(seq -f f%g -s , 0 499)};"
} >many.c
cat >main.c <<'END'
extern int (*table[])(void);
int main(int argc, char **argv) {
  for (int i = 0; i < 1500; i++) table[argc > 1 ? 499 - i % 500 : i % 500]();
}
END
profcc -O1 --prof-detail main.c many.c -o program
rows='.functions[0].callees | map(select(.indirect)) | group_by([.count, .lower_bound]) | map([length, .[0].count, .[0].lower_bound // false])'
./program
./program
expect "$(query "$rows" callers main)" '[[384,6,false],[1,696,false]]'
# This run keeps f499 to f116, so neither profile alone has all calls of the other's targets.
LLVMPROF_OUTPUT=backwards.out ./program backwards
expect "$(query "$rows" callers main llvmprof.out backwards.out)" \
  '[[116,3,true],[116,6,true],[268,9,true],[1,1044,false]]'
