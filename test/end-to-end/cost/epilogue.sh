#!/bin/bash
# Taking down a frame is charged to its function, not to the inlined code that ran last.
# shellcheck source=test/end-to-end/cost/cost.bash
. "$(dirname "$0")/cost.bash"

cat >main.c <<'EOF'
volatile int sink, other;
__attribute__((noinline)) int call(int n) { return sink + n; }
static int twice(int n) { return other * n; }
__attribute__((noinline)) int step(int n, int m) {
  switch (n) {
  case 0: return twice(call(m) + m);
  case 1: return call(m) - m;
  case 2: return call(n) & m;
  case 3: return call(m) ^ m;
  }
  return -1;
}
int main(void) { for (int i = 0; i < 1000; i++) sink = step(i % 5, other); }
EOF
profcc -O2 main.c -o main
./main
# One multiplication for every fifth call. A pop without a line follows it.
expect "$(of_function twice .instructions)" 200
