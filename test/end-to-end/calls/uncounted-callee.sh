#!/bin/bash
# callers lists who calls a function of the C library, and what is left after optimisation.
# shellcheck source=test/end-to-end/calls/calls.bash
. "$(dirname "$0")/calls.bash"

cat >main.c <<'END'
#include <string.h>
char left[1000], right[1000];
volatile int sink, size = 1000;
void whole(void) { sink = memcmp(left, right, size); }
void equal(void) { sink = memcmp(left, right, size) == 0; }
void word(void) { sink = memcmp(left, right, 4) == 0; }
void copy(void) { memcpy(left, right, size); }
int main(void) {
  for (int i = 0; i < 30; i++) whole();
  for (int i = 0; i < 20; i++) equal();
  for (int i = 0; i < 10; i++) word();
  for (int i = 0; i < 5; i++) copy();
}
END
profcc -O2 --prof-detail main.c -o program
./program
expect "$(query '.functions[] | [.name, .counted, .entries]' callers memcmp)" '["memcmp",false,60]'
rows='[.functions[].callers[] | [.name, .line, .count, .optimised_count, .bytes]]'
expect "$(query "$rows" callers memcmp)" '[["whole",4,30,30,30000],["equal",5,20,20,20000],["word",6,10,0,null]]'
expect "$(query "$rows" callers memcpy)" '[["copy",7,5,5,5000]]'
expect "$(query '.functions[] | .cost - .instructions == .callees[0].inclusive_cost' callers whole)" true
refuses 1 "no function in the profile matches 'strlen'" callers strlen
