#!/bin/bash
# Code built at -O0 has the instructions of clang's -O0.
# shellcheck source=test/end-to-end/cost/cost.bash
. "$(dirname "$0")/cost.bash"

cat >main.c <<'EOF'
int odd(int n) { return n % 2 ? 1 : n > 100; }
int main(void) {
  int sum = 0;
  for (int i = 0; i < 1000; i++)
    sum += odd(i);
  return sum < 0;
}
EOF
run_both main.c -O0
agrees_with_callgrind 0 odd main
