#!/bin/bash
# A vectorised loop that a signal handler ends by exit loses at most 65,536 iterations, and is qualified.
# shellcheck source=test/end-to-end/live/live.bash
. "$(dirname "$0")/live.bash"

cat >prog.c <<'END'
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
enum { Size = 1 << 20 };
unsigned bins[Size];
static void done(int signal) {
  unsigned long sum = 0;
  for (int i = 0; i < Size; i++) sum += bins[i];
  if (sum < 3 * Size) return;
  printf("%lu\n", sum);
  exit(0);
}
__attribute__((noinline)) void simulate(unsigned long size) {
  for (;;) for (unsigned long i = 0; i < size; i++)
    bins[i]++;
}
int main(int count, char **arguments) {
  signal(SIGVTALRM, done);
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){{0, 10000}, {0, 10000}}, 0);
  simulate(Size - 1 + count);
}
END
profcc -O2 prog.c -o prog
missing=$(($(./prog) - $(line_count prog.c 16)))
((${missing#-} <= 65536)) || fail "the loop is off by $missing"
profread merge -o merged.out llvmprof.out
expect "$(note_kinds merged.out)" "exit-in-handler approximate"
expect "$(profread --json | jq '.functions[] | select(.name == "simulate").approximate')" true
