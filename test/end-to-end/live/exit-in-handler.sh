#!/bin/bash
# A loop that a signal handler ends by exit loses at most 65,536 iterations, and is qualified.
# shellcheck source=test/end-to-end/live/live.bash
. "$(dirname "$0")/live.bash"

cat >prog.c <<'END'
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
unsigned long bins[64];
static void done(int signal) {
  unsigned long sum = 0;
  for (int i = 0; i < 64; i++) sum += bins[i];
  if (sum < 1000000) return;
  printf("%lu\n", sum);
  exit(0);
}
__attribute__((noinline)) void simulate(unsigned long n) {
  for (unsigned long i = 0, x = 1; i < n; i++)
    bins[(x = x * 6364136223846793005ul + 1) >> 58]++;
}
int main(int count, char **arguments) {
  signal(SIGVTALRM, done);
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){{0, 10000}, {0, 10000}}, 0);
  simulate(-9ul + count);
}
END
profcc -O2 prog.c -o prog
missing=$(($(./prog) - $(line_count prog.c 15)))
((${missing#-} <= 65536)) || fail "the loop is off by $missing"
profread merge -o merged.out llvmprof.out
expect "$(note_kinds merged.out)" "exit-in-handler approximate"
expect "$(profread --json | jq '.functions[] | select(.name == "simulate").approximate')" true
