#!/bin/bash
# Views rank by cost, and --by=work brings back the ranking by work.
# shellcheck source=test/end-to-end/cost/cost.bash
. "$(dirname "$0")/cost.bash"

cat >main.c <<'EOF'
static int same(int n) { int copy = n, again = copy; return again; }
volatile int sink;
int main(void) { for (int i = 0; i < 1000; i++) sink = same(same(same(i))); }
EOF
profcc -O2 main.c -o main
./main
expect "$(query '[.functions[].name]' functions)" '["main","same"]'
expect "$(query '[.functions[].name]' functions --by=work)" '["same","main"]'
expect "$(query '[.functions[].name]' functions --sort=work)" '["same","main"]'
profread functions --by=work >shown
contains shown 'Work%'
lacks shown Cost
refuses 2 'cost, work, time or waiting' functions --by=speed
