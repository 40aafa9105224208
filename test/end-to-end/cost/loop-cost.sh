#!/bin/bash
# A loop has the instructions of its lines, inner loops included.
# shellcheck source=test/end-to-end/cost/cost.bash
. "$(dirname "$0")/cost.bash"

cat >main.c <<'EOF'
volatile int sink;
int main(void) {
  _Pragma("nounroll") for (int i = 0; i < 100; i++)
    _Pragma("nounroll") for (int j = 0; j < 1000; j++)
      sink = 1;
  _Pragma("nounroll") for (int i = 0; i < 200000; i++)
    sink = 2;
}
EOF
profcc -O2 main.c -o main
./main
# An iteration is a store, a decrement and a jump. All else is under 500.
expect "$(query '[.loops[] | [.depth, (.instructions / 1000 | round)]]' loops --sort=cost)" '[[1,600],[1,300],[2,300]]'
