#!/bin/bash
# Loops count as vectorised and unrolled, whatever their trips.
# shellcheck source=test/end-to-end/cost/cost.bash
. "$(dirname "$0")/cost.bash"

cat >main.c <<'EOF'
#define APART __attribute__((noinline))
int ints[1000], more[1000];
char bytes[1000];
APART void add(int n) { for (int i = 0; i < n; i++) ints[i] += more[i]; }
APART void flip(int n) { for (int i = 0; i < n; i++) bytes[i] ^= 85; }
APART void fixed(void) { for (int i = 0; i < 999; i++) more[i] += 3; }
APART void chain(int n) { for (int i = 1; i < n; i++) more[0] = more[0] * 31 + bytes[i]; }
APART void scatter(int n) { for (int i = 0; i < n; i++) if (bytes[i] > 85) *(volatile int *)more = i; }
APART int walk(int *p, int *end) { int sum = 0; while (p != end) sum += *p++; return sum; }
int main(void) {
  // Most runs are short, and most iterations are in the long ones.
  for (int round = 0; round < 1000; round++) {
    int n = round % 50 == 0 ? round : round % 7;
    add(n), flip(n), fixed(), chain(n), scatter(n);
    more[1] = walk(ints, ints + n);
  }
}
EOF
run_both main.c -O2
# The counted code saves more registers, for the copy of each loop that serves long runs.
agrees_with_callgrind 12 add # It saves two more, which is 4 instructions in a call of 41.
agrees_with_callgrind 9 flip fixed chain scatter walk
