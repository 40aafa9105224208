#!/bin/bash
# A call that the optimiser makes direct keeps its target, and needs no table.
# shellcheck source=test/end-to-end/calls/calls.bash
. "$(dirname "$0")/calls.bash"

cat >main.c <<'END'
static int twice(int n) { return 2 * n; }
static int square(int n) { return n * n; }
static inline int apply(int (*f)(int), int n) { return f(n); }
#ifdef ALSO_UNKNOWN
int (*volatile pointer)(int) = twice;
#else
#define pointer square
#endif
int main(int argc, char **argv) {
  int sum = apply(pointer, 1);
  for (int i = 0; i < 100 * argc; i++) sum += apply(twice, i) + (i < 30 ? apply(square, i) : 0);
  return sum == 0;
}
END
profcc -O2 --prof-detail -S main.c
lacks main.s __profcc_count_target
lacks main.s 'twice:'
profcc -O2 --prof-detail main.c -o program
./program
expect "$(targets apply)" 'square=31 twice=100'
profcc -O2 --prof-detail -DALSO_UNKNOWN main.c -o program
./program
expect "$(targets apply)" 'square=30 twice=101'
