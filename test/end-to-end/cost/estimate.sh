#!/bin/bash
# A build with -flto has an estimated cost, says what it lacks, and finds vanished code free.
# shellcheck source=test/end-to-end/cost/cost.bash
. "$(dirname "$0")/cost.bash"

cat >main.c <<'EOF'
static int same(int n) { return n; }
__attribute__((noinline)) int step(int n) { return same(same(n)) + 1; }
volatile int sink;
int main(void) { for (int i = 0; i < 1000; i++) sink = step(i); }
EOF
profcc -O2 -flto -fuse-ld=lld main.c -o main
./main
expect "$(of_function same '[.entries, .instructions, .cost]')" '[2000,0,0]'
# An addition and a return.
expect "$(of_function step .instructions)" 2000
expect "$(query '[.notes, [.cost_notes[].kind]]' functions)" '[[],["estimated-cost"]]'
expect "$(query '[.notes, [.cost_notes[].kind]]' callers step)" '[[],["estimated-cost"]]'
for view in functions blocks loops 'source step'; do
  # shellcheck disable=SC2086
  profread $view >shown
  contains shown 'Cost%'
  contains shown -flto
done
