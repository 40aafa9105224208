#!/bin/bash
# A debug and a release build add up to one function, with one set of lines, branches and loops.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

cat >main.c <<'EOF'
#include <assert.h>
static int work(int k) {
  int sum = 0;
  assert(k < 2);
  for (int i = 0; i < 3; i++)
    if (k)
      sum++;
  return sum;
}
int main(int count, char **arguments) { return work(count - 1) > 3; }
EOF
profcc -O0 --prof-save-bitcode main.c -o debug
profcc -O2 -DNDEBUG main.c -o release
./debug
./release x
expect "$(query '[.functions[] | [.name, .entries]]')" '[["work",2],["main",2]]'
expect "$(query '[.branches[] | [.text, .arms[].count]]' branches)" '[["i < 3",6,2],["k",3,3],["k < 2",1,0]]'
expect "$(query '[.loops[] | [.line, .entries, .iterations]]' loops)" '[[5,2,6]]'
expect "$(line_count main.c 7)" 3
profread -A debug.bc >annotated
contains annotated '%work called 1 times.'
