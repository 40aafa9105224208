#!/bin/bash
# The gate sees which version of a loop ran, with no option.
# shellcheck source=test/end-to-end/gate/gate.bash
. "$(dirname "$0")/gate.bash"

source='int a[4200], *volatile from = a + GAP;
__attribute__((noinline)) void add(int *to, int *more, int n) {
  HINT for (int i = 0; i < n; i++) to[i] += more[i];
}
int main(int count, char **arguments) { for (int k = 0; k < 100; k++) add(a + 1, from, 2000 + count); }'
side old -O2 -DGAP=2100 -DHINT= <<<"$source"
side same -O2 -DGAP=2150 -DHINT= <<<"$source"
side scalar -O2 -DGAP=2100 '-DHINT=_Pragma("clang loop vectorize(disable)")' <<<"$source"
# The same machine code, but its test for overlapping arrays now fails.
side overlapping -O2 -DGAP=0 -DHINT= <<<"$source"

profread diff old.out same.out --threshold=0 >list
refuses 1 'total cost grew' diff old.out scalar.out --threshold=50
refuses 1 'total cost grew' diff old.out overlapping.out --threshold=50
