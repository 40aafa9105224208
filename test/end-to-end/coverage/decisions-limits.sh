#!/bin/bash
# A large decision is measured, and one past the limit is named and counts as missed.
# shellcheck source=test/end-to-end/coverage/decisions.bash
. "$(dirname "$0")/decisions.bash"

# pairs N: (x[0] || x[1]) && ... has 2^(N+1) - 1 vectors.
pairs() { for ((i = 0; i < 2 * $1; i += 2)); do printf '(x[%d] || x[%d]) && ' $i $((i + 1)); done; }
cat >main.c <<END
int large(const char *x) { return $(pairs 12) 1; }
int too_large(const char *x) { return $(pairs 18) 1; }
int chain(int n) { return $(printf 'n == %d || ' {1..300}) 0; }
int fixed(int n) { return n && 0; }
int main(void) {
  char x[36];
  for (int i = 0; i < 36; i++) x[i] = i % 2;
  for (int n = 0; n <= 300; n++) chain(n);
  return large(x) + too_large(x) + fixed(1) - 2;
}
END
run_program profcc -O1 -w main.c
expect "$(vectors --function=large)" "1 $(printf 'FT%.0s' {1..12})T:1"
expect "$(decisions '(.needed | length), .unmeasured // "counted"')" '1 24 counted
2 0 it has more than 262144 vectors
3 0 counted'
expect "$(figure mcdc)" 300/360
expect "$(note_kinds)" decision-unmeasured
