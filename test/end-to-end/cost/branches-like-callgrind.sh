#!/bin/bash
# Plain branches have exactly callgrind's instructions.
# shellcheck source=test/end-to-end/cost/cost.bash
. "$(dirname "$0")/cost.bash"

cat >main.c <<'EOF'
#define APART __attribute__((noinline))
volatile int sink, other;
APART int leaf(int n) { return n * 5 + sink; }
APART int rewritten(int n) { return n * 9 + 1; }
APART int rarely(int n) { if (n % 10 == 0) sink = n / 3; return n + 1; }
APART int tail(int n) { return n & 3 ? leaf(n + 1) : 7; }
APART float least(float a, float b) { return a < b ? a : b; }
APART int table(int n) {
  switch (n & 7) {
  case 0: return 1;
  case 1: return sink + 2;
  case 2: return sink * n;
  case 3: return leaf(n) + 4;
  case 5: return sink ^ 9;
  }
  return n;
}
int main(void) { for (int n = 0; n < 1000; n++) sink = table(rarely(n) + tail(n)) + rewritten(n), other = least(n, 9); }
EOF
run_both main.c -O2
# The last passes of the back end replace every instruction of `rewritten`.
# In `least`, a comparison is made only to count.
agrees_with_callgrind 0 leaf rarely tail rewritten least
# Whether the default is reached through the table or past it is a guess.
agrees_with_callgrind 3 table
